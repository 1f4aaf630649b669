#include "indentation/bayes/material_posterior.hpp"

#include <algorithm>
#include <cmath>

#include "indentation/solver_job.hpp"

namespace sheetlab::indentation {
using Eigen::MatrixXd;
using Eigen::VectorXd;
namespace {

enum Coordinate {
  log_stress,
  r0,
  r_inf,
  b,
  swift_share,
  swift_e0,
  plateau,
  friction,
  tip_radius,
  thickness,
  edge_distance,
  first_bend
};
constexpr int first_offset = first_bend + FlexibleLaw::bend_count;

constexpr double plateau_probability = 0.25;
/// Of a pure Voce and of a pure Swift law; the rest are blends.
constexpr double voce_probability = 0.45;
constexpr double swift_probability = 0.25;
constexpr double longest_plateau = 0.04;
/// About what is left when Voce's law is fitted to a Swift or Hockett-Sherby curve. Far past the strains of a tensile
/// test, real curves also fall short of its linear term.
constexpr std::array<double, FlexibleLaw::bend_count> bend_deviations{0.02, 0.02, 0.015, 0.015, 0.02, 0.06};
constexpr double unrelated_strength_deviation = 0.2;

}  // namespace

MaterialPosterior::MaterialPosterior(const Experiment& experiment, const measurement::Rig& rig,
                                     measurement::VocePrior prior, const Surrogate& surrogate,
                                     bool lets_evidence_differ)
    : experiment_(experiment),
      rig_(rig),
      prior_(std::move(prior)),
      surrogate_(surrogate),
      nominal_(setting_of(job_for(rig, material::Voce{}), 0.0)),
      typical_strain_(0.2 * std::sin(nominal_.tip.slope_rad(experiment.observations.front().size.edge_um / 1e3))) {
  for (const Observation& seen : experiment.observations) {
    likelihoods_.push_back(likelihood_of(seen, surrogate, rig.coating_um));
  }
  for (const Experiment::Test& test : experiment.tests) {
    if (!lets_evidence_differ) {
      tests_.push_back(test);
      offset_deviations_.push_back(experiment.scatter.deviation() / std::sqrt(test.repeats));
      continue;
    }
    for (const int observation : test.observations) {
      offset_deviations_.push_back(tests_.empty() ? 0.0 : unrelated_strength_deviation);
      tests_.push_back({test.force_n, test.repeats, {observation}});
    }
  }
  if (tests_.size() == 1) {
    offset_deviations_.clear();
  }
}

FlexibleLaw MaterialPosterior::law_with_any_yield(const Sample& sample, double yield_share) const {
  FlexibleLaw law{
      .voce = voce_at(prior_,
                      {yield_share, normal_share(sample[r0]), normal_share(sample[r_inf]), normal_share(sample[b])}),
      .plateau_strain = longest_plateau * std::max(1.0 - normal_share(sample[plateau]) / plateau_probability, 0.0)};
  for (int k = 0; k < FlexibleLaw::bend_count; ++k) {
    law.bends[k] = bend_deviations[k] * sample[first_bend + k];
  }
  return law;
}

FlexibleLaw MaterialPosterior::law(const Sample& sample) const {
  FlexibleLaw law = law_with_any_yield(sample, 0.0);
  const double strain = std::max(typical_strain_, law.plateau_strain);
  law.voce.sigma0_mpa += std::exp(sample[log_stress]) / (1.0 + law.bend(strain)) - law.voce.stress_mpa(strain);
  law.swift_share = std::clamp(
      (normal_share(sample[swift_share]) - voce_probability) / (1.0 - voce_probability - swift_probability), 0.0, 1.0);
  if (law.swift_share > 0.0 && law.voce.sigma0_mpa > 0.0) {
    law.swift = swift_twin(law.voce, 0.005 * std::exp(0.8 * sample[swift_e0]), strain);
  }
  return law;
}

VectorXd MaterialPosterior::draw_prior(Random& random) const {
  VectorXd sample(first_offset + offset_deviations_.size());
  std::generate(sample.begin(), sample.end(), [&] { return random.normal(); });
  sample[log_stress] = std::log(law_with_any_yield(sample, random.uniform()).stress_mpa(typical_strain_));
  return sample;
}

double MaterialPosterior::log_prior(const VectorXd& sample) const {
  const FlexibleLaw found = law(sample);
  const double yield_mpa = found.voce.sigma0_mpa;
  if (!prior_.sigma0_mpa.holds(yield_mpa)) {
    return -HUGE_VAL;
  }
  const double yield_by_log_stress = found.voce.stress_mpa(std::max(typical_strain_, found.plateau_strain));
  return std::log(yield_by_log_stress / (prior_.metal.empty() ? 1.0 : yield_mpa)) -
         0.5 * sample.tail(sample.size() - 1).squaredNorm();
}

Setting MaterialPosterior::setting(const Sample& sample, int test) const {
  Setting setting = nominal_;
  setting.force_n = tests_[test].force_n;
  setting.friction = rig_.friction.at(normal_share(sample[friction]));
  setting.tip.radius_mm = rig_.tip_radius_mm.at(normal_share(sample[tip_radius]));
  // A real anvil has friction and a real edge is on one side only, so either acts a little unlike the model's.
  setting.thickness_mm *= std::exp(0.08 * sample[thickness]);
  setting.edge_distance_mm *= std::exp(0.08 + 0.15 * sample[edge_distance]);
  return setting;
}

double MaterialPosterior::strength_offset(const Sample& sample, int test) const {
  return offset_deviations_.empty() ? 0.0 : offset_deviations_[test] * sample[first_offset + test];
}

Query MaterialPosterior::query(const Sample& sample, int test) const {
  const std::pair spot{law(sample), std::exp(strength_offset(sample, test))};
  return {setting(sample, test), [&spot](double strain) { return spot.second * spot.first.stress_mpa(strain); }};
}

std::vector<MatrixXd> MaterialPosterior::predict_um(const MatrixXd& samples) const {
  return predict_observations(experiment_.observations, tests_, surrogate_, samples.cols(),
                              [&](Eigen::Index i, int test) { return query(samples.col(i), test); });
}

VectorXd MaterialPosterior::log_likelihood(const MatrixXd& samples) const {
  return summed_log_likelihood(likelihoods_, predict_um(samples));
}

}  // namespace sheetlab::indentation
