#include "fem/indent/indentation.hpp"

#include <algorithm>
#include <cmath>

#include "core/series.hpp"
#include "fem/indent/model_builder.hpp"

namespace sheetlab::fem {
namespace {

using Status = IndentSummary::Status;
constexpr double um_per_mm = 1e3;
constexpr int loading_steps = 64;
constexpr double buried_share = 0.93;  ///< Of a ball's radius.

void record(const Stepper& stepper, Branch& branch) {
  branch.depth_um.push_back(um_per_mm * stepper.contact().depth_mm());
  branch.force_n.push_back(stepper.contact().force_n);
}

/// The depth at which the force will reach its peak, from the steps so far.
double project_peak_mm(const Branch& steps, double force_n) {
  if (steps.force_n.back() > 0.7 * force_n) {
    return smooth_loading(steps).depth_um(force_n) / um_per_mm;
  }
  const std::size_t earlier = steps.force_n.size() / 2;
  const double exponent = std::log(steps.depth_um.back() / steps.depth_um[earlier]) /
                          std::log(steps.force_n.back() / steps.force_n[earlier]);
  return steps.depth_um.back() * std::pow(force_n / steps.force_n.back(), std::clamp(exponent, 0.45, 1.3)) / um_per_mm;
}

/// Always steps in depth, so that the last state lies at the smooth curve's depth and not somewhere on a ripple.
Status load(const IndentJob& job, double contact_mm, Stepper& stepper, Branch& steps) {
  const bool by_force = job.force_n > 0.0;
  const int count = loading_steps * job.refinement;
  constexpr double power = 1.4;
  double peak_mm = by_force ? guess_at(job, contact_mm).depth_mm : job.depth_mm;
  for (int step = 1; step <= count; ++step) {
    if (by_force && step > count / 3) {
      peak_mm = project_peak_mm(steps, job.force_n);
    }
    const double done = std::pow(stepper.contact().depth_mm() / peak_mm, 1.0 / power);
    if (done >= 1.0) {
      break;
    }
    const bool converged =
        stepper.advance({Load::Kind::depth, peak_mm * std::pow(done + (1.0 - done) / (count - step + 1), power)});
    if (job.tip.is_ball() && stepper.contact().radius_mm > buried_share * job.tip.radius_mm) {
      return Status::buried;
    }
    if (!converged) {
      return Status::not_converged;
    }
    record(stepper, steps);
  }
  return Status::converged;
}

Status unload(Stepper& stepper, Branch& steps) {
  const double peak_n = stepper.contact().force_n;
  record(stepper, steps);
  for (const double share : {0.85, 0.65, 0.45, 0.25, 0.12, 0.04}) {
    if (!stepper.advance({Load::Kind::force, share * peak_n})) {
      return Status::not_converged;
    }
    record(stepper, steps);
  }
  return stepper.advance({Load::Kind::lifted}) ? Status::converged : Status::not_converged;
}

void trace_surface(const Stepper& stepper, IndentSummary& summary) {
  constexpr int points_an_element = 6;
  const QuadMesh& mesh = stepper.specimen().mesh();
  const Eigen::VectorXd& displacement_mm = stepper.displacement_mm();
  for (int point = 0; point <= points_an_element * mesh.columns(); ++point) {
    const int column = std::min(point / points_an_element, mesh.columns() - 1);
    const auto shape = edge_shape(2.0 * (point - column * points_an_element) / points_an_element - 1.0);
    double radius_mm = 0.0;
    double height_mm = 0.0;
    for (int k = 0; k < 3; ++k) {
      const int radial = 2 * (2 * column + k);
      radius_mm += shape[k] * (mesh.position_mm()[radial] + displacement_mm[radial]);
      height_mm += shape[k] * displacement_mm[radial + 1];
    }
    if (point == 0 || um_per_mm * radius_mm > summary.radius_um.back()) {
      summary.radius_um.push_back(um_per_mm * radius_mm);
      summary.height_um.push_back(um_per_mm * height_mm);
    }
  }
}

/// The depth at which the tip would just touch the unloaded surface.
double parting_depth_um(const Tip& tip, const IndentSummary& summary) {
  double depth_um = -summary.height_um.front();
  for (std::size_t i = 1; summary.radius_um[i] < summary.contact_radius_um; ++i) {
    depth_um = std::min(depth_um, um_per_mm * tip.height_mm(summary.radius_um[i] / um_per_mm) - summary.height_um[i]);
  }
  return depth_um;
}

void smooth_curve(const IndentJob& job, const Branch& steps, const Branch& unloading_steps, IndentSummary& summary) {
  const SmoothBranch loading = smooth_loading(steps);
  const double peak_um = steps.depth_um.back();
  const double peak_n = job.force_n > 0.0 ? job.force_n : loading.force_n(peak_um);
  for (const double root : linspace(0.0, 1.0, 101)) {
    summary.loading.force_n.push_back(root * root * peak_n);
    summary.loading.depth_um.push_back(loading.depth_um(root * root * peak_n) * peak_um / loading.depth_um(peak_n));
  }
  std::vector<double> weights(unloading_steps.force_n.size(), 1.0);
  weights.front() = 1e6;
  const SmoothBranch unloading(unloading_steps, parting_depth_um(job.tip, summary), weights);
  for (const double root : linspace(1.0, 0.0, 41)) {
    summary.unloading.force_n.push_back(root * root * peak_n);
    summary.unloading.depth_um.push_back(
        root == 1.0 ? peak_um : unloading.depth_um(root * root * unloading_steps.force_n.front()));
  }
  std::vector<double> misfits;
  for (std::size_t i = steps.force_n.size() / 2; i < steps.force_n.size(); ++i) {
    misfits.push_back(steps.depth_um[i] / loading.depth_um(steps.force_n[i]));
  }
  summary.ripple = standard_deviation(misfits);
}

struct Attempt {
  IndentSummary summary;
  double reach_mm = 0.0;
};

Attempt run(const IndentJob& job, double contact_mm) {
  Stepper stepper = build_model(job, contact_mm);
  IndentSummary summary{.mesh_radius_mm = contact_mm, .elements = stepper.specimen().mesh().elements()};
  Branch loading;
  Branch unloading;
  summary.status = load(job, contact_mm, stepper, loading);
  summary.contact_radius_um = um_per_mm * stepper.contact().radius_mm;
  const double reach_mm = stepper.contact().reach_mm;
  if (summary.converged()) {
    summary.status = unload(stepper, unloading);
  }
  if (summary.converged()) {
    trace_surface(stepper, summary);
    smooth_curve(job, loading, unloading, summary);
  }
  summary.iterations = stepper.iterations();
  summary.operations = stepper.operations();
  return {std::move(summary), reach_mm};
}

}  // namespace

IndentSummary simulate_indent(const IndentJob& job) {
  double mesh_mm = job.mesh_radius_mm > 0.0 ? job.mesh_radius_mm : estimate_contact_radius_mm(job);
  for (int attempts_left = 4;; --attempts_left) {
    Attempt attempt = run(job, mesh_mm);
    // Contact must fill most of the fine mesh, and stay short of the last point that can touch the tip.
    const double filled = attempt.reach_mm / std::min(mesh_mm, widest_contact_share * job.radius_mm);
    const bool is_too_small = filled > 1.06;
    if (!is_too_small && (filled > 0.7 || !attempt.summary.converged())) {
      return std::move(attempt.summary);
    }
    if (attempts_left == 0 || attempt.summary.status == Status::buried) {
      return {.status = attempt.summary.status == Status::buried ? Status::buried : Status::not_converged};
    }
    mesh_mm *= is_too_small ? 1.25 : filled / 0.9;
  }
}

}  // namespace sheetlab::fem
