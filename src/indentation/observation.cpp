#include "indentation/observation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/series.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/solver_job.hpp"

namespace sheetlab::indentation {
using Eigen::VectorXd;
using enum Probe::Kind;
namespace {

// Standard deviations of what a calibrated instrument and an ordinary specimen leave unknown.
constexpr double gain_deviation = 0.003;     ///< Of any length scale.
constexpr double recovery_deviation = 0.03;  ///< The modulus varies, and falls with plastic strain.
constexpr double curve_mismatch = 0.004;     ///< Smooth departures from the simulation, as a share of the depth.
constexpr double profile_mismatch = 0.002;
constexpr double crest_deviation = 0.004;  ///< Instruments and meshes round the crest off.
constexpr double waviness_um = 0.02;
constexpr double waviness_length_um = 25.0;
constexpr double dark_edge_deviation = 0.01;  ///< The objective decides at which slope the dark zone ends.
constexpr double rockwell_deviation_units = 0.8;

struct Points {
  std::vector<double> place, value, noise;
};

template <class Function>
VectorXd by_probe(const Observation& seen, Function function) {
  VectorXd values(seen.probes.size());
  std::ranges::transform(seen.probes, values.begin(), function);
  return values;
}

void add_points(const Points& points, Probe::Kind kind, double knot_scale, Observation& seen,
                std::vector<double>& noise_um) {
  std::vector<double> knots(knots_of(kind).begin(), knots_of(kind).end());
  std::ranges::for_each(knots, [&](double& knot) { knot *= knot_scale; });
  const Binned binned = bin_at(points.place, points.value, points.noise, knots);
  for (std::size_t i = 0; i < binned.place.size(); ++i) {
    seen.probes.push_back({kind, binned.place[i]});
    seen.measured_um.conservativeResize(std::ssize(seen.probes));
    seen.measured_um.tail(1).setConstant(binned.value[i]);
    noise_um.push_back(binned.noise[i]);
  }
  seen.pooled.push_back({kind, points.place, points.noise, std::move(knots)});
}

void set_noise(const std::vector<double>& noise_um, double floor_um, Observation& seen) {
  seen.covariance = (VectorXd::Map(noise_um.data(), std::ssize(noise_um)).array().square() + floor_um * floor_um)
                        .matrix()
                        .asDiagonal();
}

/// A Gaussian process over `place`, with the given standard deviation at each probe.
void add_smooth_error(const VectorXd& place, double length, const VectorXd& deviation_um, Observation& seen) {
  for (Eigen::Index j = 0; j < place.size(); ++j) {
    seen.covariance.col(j).array() +=
        deviation_um[j] * deviation_um.array() * (-0.5 * ((place.array() - place[j]) / length).square()).exp();
  }
}

template <class Piece, class Function>
std::vector<double> each(const std::vector<const Piece*>& repeats, Function function) {
  std::vector<double> values;
  values.reserve(repeats.size());
  for (const Piece* piece : repeats) {
    values.push_back(function(*piece));
  }
  return values;
}

/// The radius at which the tip is as high as the given depth.
double edge_for_depth_um(const measurement::Rig& rig, double depth_um) {
  const fem::Tip tip = job_for(rig, material::Voce{}).tip;
  std::vector<double> radii_mm = linspace(0.0, (tip.is_ball() ? 1.0 : 20.0) * tip.radius_mm, 400);
  std::vector<double> heights_mm(radii_mm.size());
  std::ranges::transform(radii_mm, heights_mm.begin(), [&](double r_mm) { return tip.height_mm(r_mm); });
  return 1e3 * interpolate(heights_mm, radii_mm, depth_um / 1e3);
}

Observation single_value(std::string source, const Probe& probe, const std::vector<double>& values_um,
                         double deviation_um) {
  return {.source = std::move(source),
          .probes = {probe},
          .measured_um = VectorXd::Constant(1, mean(values_um)),
          .covariance = Eigen::MatrixXd::Constant(1, 1, deviation_um * deviation_um)};
}

}  // namespace

VectorXd Observation::predicted_um(const Response& response) const {
  VectorXd values_um(probes.size());
  response.values_um(probes, values_um.data());
  return values_um;
}

VectorXd Observation::predicted_um(const fem::IndentSummary& run) const {
  const fem::Branch rising = run.unloading.reversed();
  std::vector<double> all_um;
  for (const PooledPoints& points : pooled) {
    const fem::Branch& branch = points.kind == loading ? run.loading : rising;
    std::vector<double> values_um(points.place.size());
    std::ranges::transform(points.place, values_um.begin(), [&](double place) {
      return points.kind == height ? interpolate(run.radius_um, run.height_um, place)
                                   : interpolate(branch.force_n, branch.depth_um, place * run.peak_force_n());
    });
    const Binned binned = bin_at(points.place, values_um, points.noise_um, points.knots);
    all_um.insert(all_um.end(), binned.value.begin(), binned.value.end());
  }
  return VectorXd::Map(all_um.data(), std::ssize(all_um));
}

// Repeats lose their own zero points and are scaled to their mean depth, so that their points can be pooled. The
// loading is also scaled up by the creep, to the state in which the indent was left.
Observation observe_curves(const std::vector<const CurveBranches*>& repeats, const measurement::Rig& rig) {
  Observation seen{.source = repeats.front()->source,
                   .force_n = mean(each(repeats, [](const auto& curve) { return curve.peak_force_n; }))};
  const auto depth_of = [&](const CurveBranches& curve) {
    return curve.loading.depth_um(seen.force_n) - curve.zero_um();
  };
  seen.strengths = each(repeats, [&](const auto& curve) { return 1.0 / depth_of(curve); });
  seen.creep_share = mean(each(repeats, [&](const auto& curve) { return curve.creep_um() / depth_of(curve); }));
  // Less than this is noise.
  seen.creep_share = seen.creep_share > 0.003 ? seen.creep_share : 0.0;
  const double peak_um = mean(each(repeats, depth_of)) * (1.0 + seen.creep_share);
  const double zero_um = mean(each(repeats, [](const auto& curve) { return curve.zero_um(); }));

  Points up;
  Points down;
  const auto pool = [&](const BranchFit& branch, Points& points, const auto& depth_um) {
    for (std::size_t i = 0; i < branch.kept().force_n.size(); ++i) {
      points.place.push_back(branch.kept().force_n[i] / seen.force_n);
      points.value.push_back(zero_um + depth_um(branch.kept().depth_um[i]));
      points.noise.push_back(std::max(branch.noise_um(), 1e-4 * peak_um));
    }
  };
  for (const CurveBranches* curve : repeats) {
    pool(curve->loading, up,
         [&](double depth_um) { return (depth_um - curve->zero_um()) * peak_um / depth_of(*curve); });
    if (const auto* back = curve->last_unloading()) {
      pool(back->fit, down, [&](double depth_um) { return depth_um - back->fit.depth_um(seen.force_n) + peak_um; });
    }
  }
  std::vector<double> noise_um;
  add_points(up, loading, 1.0, seen, noise_um);
  add_points(down, unloading, 1.0, seen, noise_um);
  const VectorXd share = by_probe(seen, [](const Probe& probe) { return probe.place; });
  const VectorXd is_back = by_probe(seen, [](const Probe& probe) { return probe.kind == unloading ? 1.0 : 0.0; });
  const VectorXd depth_um = seen.measured_um.array() - zero_um;
  const VectorXd recovery_um = is_back.array() * (peak_um - depth_um.array());
  seen.size = {.peak_depth_um = peak_um,
               .recovery_um = 1.1 * recovery_um.maxCoeff(),
               .edge_um = edge_for_depth_um(rig, peak_um)};

  set_noise(noise_um, 2e-4 * peak_um, seen);
  const VectorXd root = share.cwiseSqrt();
  add_smooth_error(root, 0.4, curve_mismatch * peak_um * (1.0 - is_back.array()) * root.array(), seen);
  add_smooth_error(root, 0.12, 0.4 * curve_mismatch * peak_um * (1.0 - is_back.array()), seen);
  add_smooth_error(share, 0.4, 0.01 * recovery_um, seen);
  // Roughness blurs the first contact.
  add_smooth_error(root, 0.05, 0.003 * peak_um * (-share.array() / 0.02).exp(), seen);
  const measurement::Range& compliance = rig.compliance_nm_per_n;
  // Near an edge the model's cylinder shortens like a pillar, which a real section in its mount does far less.
  const double pillar_um = 1e3 * seen.force_n * rig.thickness_mm /
                           (rig.elasticity.modulus_mpa * std::numbers::pi * std::pow(rig.edge_distance_mm, 2));
  seen.corrections = {
      {"", share, 0.0, 0.6 * pillar_um},
      {"zero_point_um", VectorXd::Ones(share.size()), zero_um, 0.2 * peak_um},
      {"compliance_nm_per_n", 1e-3 * seen.force_n * share, compliance.middle(), compliance.width() / std::sqrt(12.0)},
      {"depth_gain_percent", 0.01 * depth_um, 0.0, 100.0 * gain_deviation},
      {"recovery_percent", -0.01 * recovery_um, 0.0, 100.0 * recovery_deviation},
      {"", is_back, 0.0, 0.05 * peak_um}};
  return seen;
}

// Repeats are scaled to their mean size, so that pooling them does not blur the edge.
Observation observe_profiles(const std::vector<const ProfileEvidence*>& repeats) {
  const auto shape = [](const ProfileEvidence& piece) {
    return shape_of({piece.profile.radius_um, piece.profile.height_um});
  };
  const auto edges_um = each(repeats, [&](const auto& piece) { return shape(piece).edge_um; });
  const auto depths_um = each(repeats, [&](const auto& piece) { return shape(piece).depth_um; });
  const double edge_um = mean(edges_um);
  const double depth_um = mean(depths_um);
  Observation seen{.source = repeats.front()->profile.source,
                   .size = {.edge_um = edge_um, .indent_depth_um = depth_um}};
  seen.pile_up_scatter =
      mean(each(repeats, [](const auto& piece) { return piece.profile.pile_up_scatter_um; })) / depth_um;
  // Only where all repeats reach, since each is levelled on its own far end.
  double reach = HUGE_VAL;
  for (std::size_t k = 0; k < repeats.size(); ++k) {
    reach = std::min(reach, repeats[k]->profile.radius_um.back() / edges_um[k]);
  }
  Points points;
  for (std::size_t k = 0; k < repeats.size(); ++k) {
    const measurement::Profile& profile = repeats[k]->profile;
    seen.strengths.push_back(1.0 / (edges_um[k] * edges_um[k]));
    for (std::size_t i = 0; i < profile.radius_um.size() && profile.radius_um[i] <= reach * edges_um[k]; ++i) {
      points.place.push_back(profile.radius_um[i] * edge_um / edges_um[k]);
      points.value.push_back(profile.height_um[i] * depth_um / depths_um[k]);
      points.noise.push_back(std::max(profile.noise_um[i], 1e-4 * depth_um));
    }
  }
  std::vector<double> noise_um;
  add_points(points, height, edge_um, seen, noise_um);
  const VectorXd radius_um = by_probe(seen, [](const Probe& probe) { return probe.place; });
  const Eigen::ArrayXd place = radius_um / edge_um;
  const Eigen::ArrayXd fading = place.square().max(1.0).inverse();
  const Eigen::Index last = place.size() - 1;
  VectorXd stretch_um(place.size());
  for (Eigen::Index i = 0; i <= last; ++i) {
    const Eigen::Index before = std::max<Eigen::Index>(i - 1, 0);
    const Eigen::Index after = std::min(i + 1, last);
    stretch_um[i] = -place[i] * (seen.measured_um[after] - seen.measured_um[before]) / (place[after] - place[before]);
  }

  set_noise(noise_um, 2e-4 * depth_um, seen);
  add_smooth_error(place, 0.4, profile_mismatch * depth_um * fading, seen);
  add_smooth_error(place, 0.04, crest_deviation * depth_um * (-0.5 * ((place - 1.0) / 0.08).square()).exp(), seen);
  // A ring's mean takes in several waves.
  const bool has_rings = std::ranges::all_of(repeats, [](const auto* piece) { return piece->profile.is_ring_mean; });
  const Eigen::ArrayXd waves = 1.0 + radius_um.array() * (has_rings ? 2.5 / waviness_length_um : 0.0);
  add_smooth_error(radius_um, waviness_length_um, std::min(waviness_um, 0.003 * depth_um) * waves.rsqrt(), seen);
  // An anisotropic sheet's mean pile-up is not quite that of an isotropic metal.
  add_smooth_error(place, 0.6, 0.4 * seen.pile_up_scatter * depth_um * fading * place.min(1.0).cube(), seen);
  seen.corrections = {{"", VectorXd::Ones(place.size()), 0.0, 0.3 * depth_um},
                      {"height_gain_percent", 0.01 * seen.measured_um, 0.0, 100.0 * gain_deviation},
                      {"lateral_gain_percent", 0.01 * stretch_um, 0.0, 100.0 * gain_deviation}};
  return seen;
}

Observation observe_diameters(const std::vector<const DiameterEvidence*>& repeats) {
  const auto diameters_um = each(repeats, [](const auto& piece) { return piece.diameter_um; });
  const double noise_um =
      mean(each(repeats, [](const auto& piece) { return piece.noise_um; })) / std::sqrt(repeats.size());
  Observation seen = single_value(repeats.front()->source, {diameter}, diameters_um,
                                  std::hypot(noise_um, dark_edge_deviation * mean(diameters_um)));
  seen.strengths = each(repeats, [](const auto& piece) { return std::pow(piece.diameter_um, -2); });
  seen.size.edge_um = 0.5 * mean(diameters_um);
  return seen;
}

Observation observe_rockwell(const std::vector<const HardnessEvidence*>& repeats, const measurement::Rig& rig) {
  const measurement::HardnessScale& scale = repeats.front()->scale;
  const auto depths_um = each(repeats, [&](const auto& piece) { return scale.length_um(piece.number); });
  Observation seen = single_value(repeats.front()->source, {lasting, scale.minor_force_n / scale.force_n}, depths_um,
                                  std::hypot(rockwell_deviation_units * scale.step_um, 0.005 * mean(depths_um)));
  seen.strengths = each(repeats, [&](const auto& piece) { return 1.0 / scale.length_um(piece.number); });
  const double peak_um = 1.3 * mean(depths_um);
  seen.size = {.peak_depth_um = peak_um, .recovery_um = 0.12 * peak_um, .edge_um = edge_for_depth_um(rig, peak_um)};
  return seen;
}

}  // namespace sheetlab::indentation
