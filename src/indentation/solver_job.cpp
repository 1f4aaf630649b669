#include "indentation/solver_job.hpp"

#include "core/errors.hpp"

namespace sheetlab::indentation {

fem::IndentJob job_for(const measurement::Rig& rig, material::FlowCurve flow) {
  fem::IndentJob job{.tip = {.radius_mm = rig.tip_radius_mm.middle(),
                             .flank_deg = rig.shape == measurement::TipShape::rockwell ? 30.0 : 90.0,
                             .elasticity = rig.tip_elasticity},
                     .metal = {rig.elasticity, std::move(flow)},
                     .thickness_mm = rig.thickness_mm,
                     .radius_mm = rig.edge_distance_mm,
                     .friction = rig.friction.middle(),
                     .force_n = rig.force_n,
                     .depth_mm = rig.depth_um / 1e3};
  if (rig.coating_um > 0.0) {
    job.coating = zinc(rig.coating_um / 1e3);
  }
  return job;
}

fem::IndentJob draw_job(const measurement::Rig& rig, const material::Voce& voce, Random& random) {
  fem::IndentJob job = job_for(rig, voce);
  job.friction = rig.friction.at(random.uniform());
  job.tip.radius_mm = rig.tip_radius_mm.at(random.uniform());
  return job;
}

fem::IndentJob::Coating zinc(double thickness_mm, double strength) {
  return {.metal = {{.modulus_mpa = 90e3, .poisson = 0.25},
                    material::Voce{100.0 * strength, 50.0 * strength, 80.0 * strength, 15.0}},
          .thickness_mm = thickness_mm};
}

double edge_sine(const fem::IndentJob& job) {
  return std::sin(job.tip.slope_rad(fem::estimate_contact_radius_mm(job)));
}

fem::IndentSummary solve_or_refuse(const fem::IndentJob& job) {
  fem::IndentSummary summary = fem::simulate_indent(job);
  if (summary.status == fem::IndentSummary::Status::buried) {
    throw Refusal({.problem = "the material is so soft that the ball is buried",
                   .cure = "lower the force, or use a larger ball"});
  }
  if (!summary.converged()) {
    throw Refusal({.problem = "the solver did not converge",
                   .cure = "check that the flow curve does not fall and that the specimen is much larger than the "
                           "indent, or lower the force"});
  }
  return summary;
}

}  // namespace sheetlab::indentation
