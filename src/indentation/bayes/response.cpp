#include "indentation/bayes/response.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/series.hpp"
#include "indentation/profile_shape.hpp"

namespace sheetlab::indentation {
namespace {

enum Output { peak_depth, edge, indent_depth, dark_radius, first_loading };
constexpr int first_unloading = first_loading + Response::loading_knots;
constexpr int first_height = first_unloading + Response::unloading_knots;

constexpr auto loading_shares = [] {
  std::array<double, Response::loading_knots> shares{};
  for (int k = 0; k < Response::loading_knots; ++k) {
    shares[k] = k * k / 400.0;
  }
  return shares;
}();
constexpr std::array<double, Response::unloading_knots> unloading_shares{0.0,  0.05, 0.12, 0.21, 0.32,
                                                                         0.45, 0.6,  0.75, 0.9,  1.0};
constexpr std::array<double, Response::height_knots> edge_multiples{
    0.0,   0.06, 0.12, 0.18, 0.24, 0.3,   0.36,  0.42, 0.48, 0.54, 0.6,  0.66, 0.72, 0.78, 0.83, 0.87, 0.905,
    0.935, 0.96, 0.98, 1.0,  1.02, 1.045, 1.075, 1.11, 1.15, 1.2,  1.26, 1.33, 1.4,  1.48, 1.57, 1.67, 1.78,
    1.9,   2.03, 2.17, 2.32, 2.48, 2.65,  2.83,  3.02, 3.25, 3.5,  3.8,  4.15, 4.5,  4.9,  5.4,  6.0};

/// Probes mostly come in rising order, so the search goes on from the last one's knot.
KnotPair knots_from(std::span<const double> knots, double place, int below) {
  const int last = static_cast<int>(knots.size()) - 2;
  below = below <= last && knots[below] <= place ? below : 0;
  while (below < last && knots[below + 1] <= place) {
    ++below;
  }
  return {below, (place - knots[below]) / (knots[below + 1] - knots[below])};
}

double sine_at(const fem::Tip& tip, double radius_mm) {
  return std::min(radius_mm / tip.radius_mm, tip.is_ball() ? 0.95 : 0.5);
}

}  // namespace

Setting setting_of(const fem::IndentJob& job, double force_n) {
  return {job.tip, job.metal.elasticity, job.thickness_mm, job.radius_mm, job.friction, force_n};
}

Query::Query(const Setting& setting, const StressOfStrain& law) {
  // Tabor's law, iterated a fixed number of times to keep it smooth: the mean pressure is 2.8 times the flow stress at
  // a strain of 0.2 times the sine of the tip's slope.
  double strain = 0.1;
  double contact_mm = 0.0;
  for (int iteration = 0; iteration < 2; ++iteration) {
    contact_mm = std::sqrt(setting.force_n / (2.8 * std::numbers::pi * law(strain)));
    strain = 0.2 * sine_at(setting.tip, contact_mm);
  }
  const double stress_mpa = law(strain);
  const double tip_share = setting.elasticity.contact_mpa() / setting.tip.elasticity.contact_mpa();
  contact_um = 1e3 * contact_mm;
  recovery_um = 1e3 * setting.force_n * (1.0 + tip_share) / (2.0 * contact_mm * setting.elasticity.contact_mpa());
  depth_um = 1e3 * setting.tip.height_mm(setting.tip.is_ball() ? std::min(contact_mm, 0.95 * setting.tip.radius_mm)
                                                               : contact_mm) +
             recovery_um;

  features[contact_size] = std::log(contact_mm / setting.tip.radius_mm);
  features[strength] = std::log(stress_mpa / setting.elasticity.modulus_mpa);
  features[elastic_share] = recovery_um / depth_um;
  features[friction] = setting.friction;
  features[poisson] = setting.elasticity.poisson;
  features[tip_compliance] = tip_share;
  features[thinness] = contact_mm / setting.thickness_mm;
  features[edge_nearness] = contact_mm / setting.edge_distance_mm;
  double highest_mpa = 0.0;
  for (std::size_t k = 0; k < strain_multiples.size(); ++k) {
    highest_mpa = std::max(highest_mpa, law(strain_multiples[k] * strain));
    features[first_stress + k] = static_cast<float>(highest_mpa / stress_mpa);
  }
  features.tail<strain_multiples.size()>() = features.tail<strain_multiples.size()>().array().log();
}

std::span<const double> knots_of(Probe::Kind kind) {
  if (kind == Probe::Kind::height) {
    return edge_multiples;
  }
  return kind == Probe::Kind::loading ? std::span<const double>(loading_shares) : unloading_shares;
}

KnotPair knots_around(Probe::Kind kind, double place) { return knots_from(knots_of(kind), place, 0); }

Response::Response(const Query& query, const Eigen::Ref<const Outputs>& outputs)
    : outputs_(outputs),
      peak_depth_um_(query.depth_um * std::exp(outputs[peak_depth])),
      recovery_um_(query.recovery_um),
      edge_um_(query.contact_um * std::exp(outputs[edge])),
      indent_depth_um_((query.depth_um - query.recovery_um) * std::exp(outputs[indent_depth])) {}

Response::Outputs Response::outputs_of(const Query& query, const fem::IndentSummary& run) {
  const ProfileShape shape = shape_of({run.radius_um, run.height_um});
  Outputs outputs;
  outputs[peak_depth] = std::log(run.peak_depth_um() / query.depth_um);
  outputs[edge] = std::log(shape.edge_um / query.contact_um);
  outputs[indent_depth] = std::log(shape.depth_um / (query.depth_um - query.recovery_um));
  outputs[dark_radius] = shape.dark_radius_um / shape.edge_um;
  for (int k = 0; k < loading_knots; ++k) {
    outputs[first_loading + k] =
        interpolate(run.loading.force_n, run.loading.depth_um, loading_shares[k] * run.peak_force_n()) /
        run.peak_depth_um();
  }
  const fem::Branch rising = run.unloading.reversed();
  for (int k = 0; k < unloading_knots; ++k) {
    outputs[first_unloading + k] =
        (run.peak_depth_um() - interpolate(rising.force_n, rising.depth_um, unloading_shares[k] * run.peak_force_n())) /
        query.recovery_um;
  }
  for (int k = 0; k < height_knots; ++k) {
    outputs[first_height + k] =
        interpolate(run.radius_um, run.height_um, edge_multiples[k] * shape.edge_um) / shape.depth_um;
  }
  return outputs;
}

double Response::value_um(const Probe& probe) const {
  int below = 0;
  return value_um(probe, below);
}

void Response::values_um(std::span<const Probe> probes, double* values) const {
  int below = 0;
  for (const Probe& probe : probes) {
    *values++ = value_um(probe, below);
  }
}

inline double Response::value_um(const Probe& probe, int& below) const {
  using enum Probe::Kind;
  const auto between = [&](std::span<const double> knots, int first, double place) {
    const KnotPair pair = knots_from(knots, place, below);
    below = pair.below;
    return outputs_[first + below] + pair.share * (outputs_[first + below + 1] - outputs_[first + below]);
  };
  const auto loading_um = [&] { return peak_depth_um_ * between(loading_shares, first_loading, probe.place); };
  const auto unloading_um = [&] {
    return peak_depth_um_ - recovery_um_ * between(unloading_shares, first_unloading, probe.place);
  };
  switch (probe.kind) {
    case loading:
      return loading_um();
    case unloading:
      return unloading_um();
    case lasting:
      return unloading_um() - loading_um();
    case height:
      return indent_depth_um_ *
             between(edge_multiples, first_height, std::min(probe.place / edge_um_, edge_multiples.back()));
    case diameter:
      break;
  }
  return 2.0 * edge_um_ * outputs_[dark_radius];
}

}  // namespace sheetlab::indentation
