#include "indentation/training/virtual_lab.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/series.hpp"

namespace sheetlab::indentation {
namespace {

/// A smooth random function of variance 1 that changes over about `length`.
class Wave {
 public:
  Wave(double length, Random& random) {
    for (auto& [rate, phase] : parts_) {
      rate = random.normal() / length;
      phase = random.uniform(0.0, 2.0 * std::numbers::pi);
    }
  }

  double operator()(double x) const {
    double sum = 0.0;
    for (const auto& [rate, phase] : parts_) {
      sum += std::sin(rate * x + phase);
    }
    return sum * std::sqrt(2.0 / static_cast<double>(parts_.size()));
  }

 private:
  std::array<std::array<double, 2>, 6> parts_{};
};

double length_scale(const fem::IndentSummary& run) { return std::min(run.peak_depth_um() / 30.0, 1.0); }

}  // namespace

measurement::Curve measure_curve(const fem::IndentSummary& run, const LabErrors& errors, Random& random) {
  const double scale = length_scale(run);
  const double peak_n = run.peak_force_n();
  const double zero_um = scale * errors.zero_point_um * random.uniform(-1.0, 1.0);
  const double compliance_um_per_n = 1e-3 * errors.compliance_nm_per_n.at(random.uniform());
  const double gain = random.normal(1.0, errors.gain_sd);
  const double creep_um = errors.creep_share * random.uniform() * run.peak_depth_um();
  const Wave mismatch(0.4, random);
  const Wave wiggle(0.12, random);
  const auto loading_um = [&](double force_n) {
    const double root = std::sqrt(force_n / peak_n);
    return interpolate(run.loading.force_n, run.loading.depth_um, force_n) +
           errors.mismatch * run.peak_depth_um() * (root * mismatch(root) + 0.4 * wiggle(root));
  };

  measurement::Curve curve{.source = "simulated curve"};
  const auto add = [&](double depth_um, double force_n) {
    curve.time_s.push_back(0.1 * static_cast<double>(curve.time_s.size()));
    curve.depth_um.push_back(zero_um + gain * (depth_um + compliance_um_per_n * force_n) +
                             random.normal(0.0, scale * errors.noise_um));
    curve.force_n.push_back(force_n + random.normal(0.0, errors.force_noise_share * peak_n));
  };
  for (const double depth_um : linspace(-2.0 * scale, 0.0, 20)) {
    add(depth_um, 0.0);
  }
  for (const double force_n : linspace(peak_n / 240.0, peak_n, 240)) {
    add(loading_um(force_n), force_n);
  }
  for (const double share : linspace(0.1, 1.0, 10)) {
    add(loading_um(peak_n) + creep_um * std::sqrt(share), peak_n);
  }
  const fem::Branch rising = run.unloading.reversed();
  for (const double force_n : linspace(peak_n * 59.0 / 60.0, 0.0, 60)) {
    const double recovery_um = run.peak_depth_um() - interpolate(rising.force_n, rising.depth_um, force_n);
    add(loading_um(peak_n) + creep_um - recovery_um * (1.0 + 10.0 * errors.mismatch * mismatch(5.0 + force_n / peak_n)),
        force_n);
  }
  return curve;
}

measurement::Trace measure_trace(const fem::IndentSummary& run, const LabErrors& errors, Random& random) {
  const double scale = length_scale(run);
  const double edge_um = run.contact_radius_um;
  const double half_um = std::min(edge_um * random.uniform(3.2, 5.0), 0.85 * run.radius_um.back());
  const double centre_um = half_um * random.uniform(0.9, 1.1);
  const double slope = std::tan(errors.tilt_deg * random.uniform(-1.0, 1.0) * std::numbers::pi / 180.0);
  const double level_um = 20.0 * scale * random.uniform(-1.0, 1.0);
  const double gain = random.normal(1.0, errors.gain_sd);
  const Wave waviness(25.0, random);
  const Wave mismatch(0.4, random);
  const Wave crest(0.04, random);
  const double lateral_gain = random.normal(1.0, errors.mismatch);
  measurement::Trace trace{.source = "simulated trace", .x_um = linspace(0.0, 2.0 * half_um, 600)};
  for (const double x_um : trace.x_um) {
    const double radius_um = lateral_gain * std::abs(x_um - centre_um);
    const double place = radius_um / edge_um;
    const double departure = mismatch(place) / std::max(place * place, 1.0) +
                             2.0 * crest(place) * std::exp(-std::pow(9.0 * (place - 1.0), 2));
    const double height_um =
        interpolate(run.radius_um, run.height_um, radius_um) + errors.mismatch * run.peak_depth_um() * departure;
    trace.height_um.push_back(level_um + slope * x_um + gain * height_um +
                              scale * (errors.waviness_um * waviness(x_um) + random.normal(0.0, errors.noise_um)));
  }
  return trace;
}

}  // namespace sheetlab::indentation
