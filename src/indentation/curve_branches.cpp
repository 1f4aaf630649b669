#include "indentation/curve_branches.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::indentation {
namespace {

constexpr std::size_t fewest_loading_points = 8;
constexpr std::size_t fewest_unloading_points = 4;

double noise_of(const std::vector<double>& values) {
  std::vector<double> bends{0.0};
  for (std::size_t i = 2; i < values.size(); ++i) {
    bends.push_back(values[i] - 2.0 * values[i - 1] + values[i - 2]);
  }
  return robust_deviation(bends) / std::sqrt(6.0);
}

/// The median of each three neighbours, which removes single spikes and leaves ramps as they are.
std::vector<double> despiked(const std::vector<double>& force_n) {
  std::vector<double> clean = force_n;
  const double jump_n = 0.05 * quantile(force_n, 0.95);
  for (std::size_t i = 2; i + 2 < force_n.size(); ++i) {
    const double middle =
        std::clamp(force_n[i], std::min(force_n[i - 1], force_n[i + 1]), std::max(force_n[i - 1], force_n[i + 1]));
    const double ramp = std::max(std::abs(force_n[i - 1] - force_n[i - 2]), std::abs(force_n[i + 2] - force_n[i + 1]));
    clean[i] = std::abs(force_n[i] - middle) > jump_n + 3.0 * ramp ? middle : force_n[i];
  }
  return clean;
}

/// What the force reads in free air: the level of the leading points, if the tip travels at that force.
double force_offset_n(const std::vector<double>& force_n, const std::vector<double>& depth_um, double noise_n) {
  const double top_n = std::ranges::max(force_n);
  std::size_t count = 0;
  while (count < force_n.size() && std::abs(force_n[count] - force_n[0]) <= std::max(6.0 * noise_n, 1e-4 * top_n)) {
    ++count;
  }
  const double travel_um = std::ranges::max(depth_um) - depth_um[0];
  if (count < 5 || depth_um[count - 1] - depth_um[0] < 0.02 * travel_um || std::abs(force_n[0]) > 0.1 * top_n) {
    return 0.0;
  }
  return median({force_n.begin(), force_n.begin() + static_cast<std::ptrdiff_t>(count * 2 / 3)});
}

struct Cycle {
  std::size_t start, top, end;
};

/// A cycle ends where the force rises again after a clear fall.
std::vector<Cycle> find_cycles(const std::vector<double>& force_n, double least_swing_n) {
  std::vector<Cycle> cycles;
  std::size_t start = 0;
  std::size_t top = 0;
  std::size_t bottom = 0;
  for (std::size_t i = 0; i < force_n.size(); ++i) {
    const double swing_n = std::max(least_swing_n, 0.1 * force_n[top]);
    if (force_n[top] - force_n[bottom] > swing_n && force_n[i] - force_n[bottom] > swing_n) {
      cycles.push_back({start, top, bottom});
      start = bottom;
      top = bottom = i;
    } else if (force_n[i] > force_n[top]) {
      top = bottom = i;
    } else if (force_n[i] < force_n[bottom]) {
      bottom = i;
    }
  }
  cycles.push_back({start, top, bottom});
  return cycles;
}

[[noreturn]] void fail_without_loading(const measurement::Curve& curve) {
  throw InputError({.file = curve.source,
                    .line = curve.first_line,
                    .problem = "the curve has no loading branch",
                    .cure = "export the whole test from first contact, with force and depth rising together"});
}

void check_peak(const CurveBranches& curve, const measurement::Rig& rig) {
  constexpr double tolerance = 0.02;
  const bool by_force = rig.force_n > 0.0;
  const double found = by_force ? curve.peak_force_n : curve.peak_depth_um();
  const double stated = by_force ? rig.force_n : rig.depth_um;
  // A machine that controls the depth counts from its own zero, and its frame's share too.
  const double slack = by_force ? 0.0 : 0.03 * stated + 1e-3 * rig.compliance_nm_per_n.high * curve.peak_force_n;
  if (std::abs(found - stated) > tolerance * stated + slack) {
    throw Refusal({.file = curve.source,
                   .problem = fmt::format("the peak {0} is {1:.4g} {2}, but the rig states {3:.4g} {2}",
                                          by_force ? "force" : "depth", found, by_force ? "N" : "um", stated),
                   .cure = "check the units and that the file is whole, or give its force as FILE@120N"});
  }
}

}  // namespace

BranchFit::BranchFit(const fem::Branch& points, int terms) : kept_(points), scale_n_(std::ranges::max(points.force_n)) {
  terms = std::clamp(static_cast<int>(points.force_n.size()) / 2, 2, terms);
  for (int round = 0; round < 3; ++round) {
    fit(terms);
    std::vector<double> misfits_um;
    for (std::size_t i = 0; i < points.force_n.size(); ++i) {
      misfits_um.push_back(points.depth_um[i] - depth_um(points.force_n[i]));
    }
    noise_um_ = noise_of(misfits_um);
    const double centre_um = median(misfits_um);
    const double limit_um = 6.0 * robust_deviation(misfits_um) + 0.005 * std::abs(depth_um(scale_n_) - depth_um(0.0));
    fem::Branch inliers;
    for (std::size_t i = 0; i < points.force_n.size(); ++i) {
      if (std::abs(misfits_um[i] - centre_um) <= limit_um) {
        inliers.depth_um.push_back(points.depth_um[i]);
        inliers.force_n.push_back(points.force_n[i]);
      }
    }
    if (inliers.force_n.size() == kept_.force_n.size() || std::ssize(inliers.force_n) <= terms) {
      return;
    }
    kept_ = std::move(inliers);
  }
  fit(terms);
}

void BranchFit::fit(int terms) {
  const auto count = std::ssize(kept_.force_n);
  Eigen::MatrixXd design = Eigen::MatrixXd::Ones(count, terms);
  for (Eigen::Index i = 0; i < count; ++i) {
    const double root = std::cbrt(kept_.force_n[i] / scale_n_);
    for (int k = 1; k < terms; ++k) {
      design(i, k) = k == 1 ? root * root : root * design(i, k - 1);
    }
  }
  const Eigen::VectorXd found = learn::fit_linear(design, Eigen::VectorXd::Map(kept_.depth_um.data(), count));
  coefficients_.assign(found.begin(), found.end());
}

double BranchFit::depth_um(double force_n) const {
  const double root = std::cbrt(force_n / scale_n_);
  double sum = 0.0;
  for (std::size_t k = coefficients_.size() - 1; k > 0; --k) {
    sum = sum * root + coefficients_[k];
  }
  return coefficients_[0] + root * root * sum;
}

double BranchFit::slope_um_per_n(double force_n) const {
  return (depth_um(1.001 * force_n) - depth_um(0.999 * force_n)) / (0.002 * force_n);
}

const CurveBranches::Unloading* CurveBranches::last_unloading() const {
  return !unloadings.empty() && unloadings.back().peak_force_n > 0.98 * peak_force_n ? &unloadings.back() : nullptr;
}

double CurveBranches::creep_um() const {
  return last_unloading() != nullptr ? last_unloading()->fit.depth_um(peak_force_n) - loading.depth_um(peak_force_n)
                                     : 0.0;
}

CurveBranches split_curve(const measurement::Curve& curve) {
  if (curve.force_n.size() < fewest_loading_points) {
    fail_without_loading(curve);
  }
  std::vector<double> force_n = despiked(curve.force_n);
  const double noise_n = std::min(noise_of(force_n), 0.005 * std::abs(std::ranges::max(force_n)));
  const double offset_n = force_offset_n(force_n, curve.depth_um, noise_n);
  std::ranges::for_each(force_n, [&](double& force) { force -= offset_n; });
  const double top_n = std::ranges::max(force_n);
  const double contact_n = std::max(0.002 * top_n, 5.0 * noise_n);

  fem::Branch loading;
  std::vector<CurveBranches::Unloading> unloadings;
  const auto add = [&](fem::Branch& branch, std::size_t i) {
    branch.depth_um.push_back(curve.depth_um[i]);
    branch.force_n.push_back(force_n[i]);
  };
  double reached_n = 0.0;
  for (const Cycle& cycle : find_cycles(force_n, 2.0 * contact_n)) {
    const double held_n = force_n[cycle.top] - std::max(0.002 * force_n[cycle.top], 5.0 * noise_n);
    std::size_t i = cycle.start;
    // Just past an earlier peak, the curve has not yet rejoined the one without the interruption.
    for (const double floor_n = std::max(contact_n, 1.08 * reached_n); force_n[i] < held_n; ++i) {
      if (force_n[i] > floor_n) {
        add(loading, i);
      }
    }
    std::vector<double> hold_n;
    std::copy_if(&force_n[i], &force_n[cycle.end] + 1, std::back_inserter(hold_n),
                 [&](double force) { return force >= held_n; });
    const double peak_n = hold_n.size() > 5 ? quantile(hold_n, 0.6) : force_n[cycle.top];
    if (peak_n <= std::max(reached_n, contact_n)) {
      continue;
    }
    reached_n = peak_n;
    // The start of an unloading still creeps or relaxes, and its end is at the mercy of roughness.
    fem::Branch unloading;
    for (std::size_t k = cycle.top; k <= cycle.end; ++k) {
      if (force_n[k] < 0.96 * peak_n && force_n[k] > std::max(0.03 * peak_n, contact_n)) {
        add(unloading, k);
      }
    }
    if (unloading.force_n.size() >= fewest_unloading_points && std::ranges::min(unloading.force_n) < 0.7 * peak_n) {
      unloadings.push_back({peak_n, BranchFit(unloading, std::ranges::min(unloading.force_n) < 0.3 * peak_n ? 3 : 2)});
    }
  }
  if (loading.force_n.size() < fewest_loading_points || std::ranges::min(loading.force_n) > 0.35 * reached_n ||
      !(correlation(loading.force_n, loading.depth_um) > 0.7)) {
    fail_without_loading(curve);
  }
  return {curve.source, reached_n, BranchFit(loading, 5), std::move(unloadings)};
}

std::vector<CurveBranches> split_curves(const Evidence& evidence, const measurement::Rig& rig) {
  std::vector<CurveBranches> curves;
  for (const auto& [curve, force_n] : evidence.curves) {
    curves.push_back(split_curve(curve));
    check_peak(curves.back(), force_n > 0.0 ? measurement::Rig{.force_n = force_n} : rig);
  }
  return curves;
}

}  // namespace sheetlab::indentation
