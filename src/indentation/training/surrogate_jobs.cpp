#include "indentation/training/surrogate_jobs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "indentation/bayes/flexible_law.hpp"
#include "indentation/solver_job.hpp"

namespace sheetlab::indentation {
using measurement::Rig;
namespace {

/// Voce's law bent further than the estimator expects, or another law that starts and ends like it.
material::FlowCurve draw_flow(const material::Voce& voce, Random& random) {
  const double kind = random.uniform();
  const double gain = voce.stress_mpa(0.2) / voce.sigma0_mpa;
  if (kind < 0.08) {
    const double e0 = random.log_uniform(3e-4, 0.03);
    const double n = std::min(std::log(gain) / std::log(1.0 + 0.2 / e0), 0.6);
    return material::Swift{voce.sigma0_mpa / std::pow(e0, n), e0, n};
  }
  if (kind < 0.14) {
    return material::HockettSherby{voce.sigma0_mpa, 1.2 * gain * voce.sigma0_mpa, random.log_uniform(1.5, 20.0),
                                   random.uniform(0.45, 1.0)};
  }
  FlexibleLaw law{.voce = voce, .plateau_strain = random.uniform() < 0.3 ? random.uniform(0.0, 0.05) : 0.0};
  const double size = random.uniform(0.0, 0.08);
  for (double& bend : law.bends) {
    bend = random.normal(0.0, size);
  }
  law.bends.back() = std::max(2.0 * law.bends.back(), -0.4);
  return law.table();
}

material::Voce scaled(material::Voce voce, double factor) {
  return {voce.sigma0_mpa * factor, voce.r0_mpa * factor, voce.r_inf_mpa * factor, voce.b};
}

material::Elasticity draw_tip(double specimen_mpa, Random& random) {
  const double kind = random.uniform();
  if (kind < 0.08) {
    return {.modulus_mpa = std::numeric_limits<double>::infinity()};
  }
  if (kind < 0.5) {
    return {.modulus_mpa = 1140e3 * random.uniform(0.85, 1.15), .poisson = 0.07};
  }
  return {.modulus_mpa = specimen_mpa / (kind < 0.88 ? random.uniform(0.05, 0.45) : random.uniform(0.45, 1.1)),
          .poisson = random.uniform(0.15, 0.3)};
}

}  // namespace

fem::IndentJob draw_general_job(measurement::TipShape shape, Random& random) {
  Rig rig{.shape = shape};
  const double kind = random.uniform();
  if (kind > 0.25) {
    rig.set_metal(kind < 0.75 ? "steel" : "aluminium");
  }
  const material::Voce voce =
      scaled(draw_voce(rig.prior.value_or(measurement::VocePrior{}), random), random.log_uniform(0.65, 1.55));
  rig.elasticity.poisson = random.uniform(0.26, 0.36);
  rig.tip_elasticity = draw_tip(rig.elasticity.modulus_mpa, random);
  fem::IndentJob job = job_for(rig, draw_flow(voce, random));
  job.friction = std::max(random.uniform(-0.01, 0.31), 0.0);

  const bool is_shallow = random.uniform() < 0.25;
  const double deep_share = job.tip.is_ball() ? random.uniform(0.2, 0.88) : random.log_uniform(0.35, 4.0);
  const double contact_mm = job.tip.radius_mm * (is_shallow ? random.log_uniform(0.04, 0.4) : deep_share);
  const double strain = 0.2 * std::sin(job.tip.slope_rad(contact_mm));
  job.force_n = std::numbers::pi * contact_mm * contact_mm * 2.8 * job.metal.flow.stress_mpa(strain);
  // Most tests are well clear of the base and the edge.
  job.thickness_mm = contact_mm / (0.004 + 0.45 * std::pow(random.uniform(), 2.5));
  job.radius_mm = contact_mm / (0.004 + 0.3 * std::pow(random.uniform(), 3.5));
  return job;
}

fem::IndentJob draw_rig_job(const Rig& rig, Random& random) {
  const material::Voce voce =
      scaled(draw_voce(rig.prior.value_or(measurement::VocePrior{}), random), random.log_uniform(0.6, 1.6));
  fem::IndentJob job = job_for(rig, draw_flow(voce, random));
  job.coating.reset();
  job.friction = std::max(random.uniform(rig.friction.low - 0.01, rig.friction.high + 0.01), 0.0);
  job.tip.radius_mm = rig.tip_radius_mm.at(random.uniform());
  const double load = random.log_uniform(0.5, 1.1);
  job.force_n *= load;
  job.depth_mm *= load;
  // The estimator asks what a larger specimen would have given.
  job.thickness_mm /= random.uniform() < 0.5 ? 1.0 : random.uniform(0.05, 1.0);
  job.radius_mm /= random.uniform() < 0.5 ? 1.0 : random.uniform(0.05, 1.0);
  return job;
}

}  // namespace sheetlab::indentation
