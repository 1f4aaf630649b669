#pragma once

#include "indentation/bayes/flexible_law.hpp"
#include "indentation/bayes/surrogate_likelihood.hpp"
#include "learn/sampler.hpp"

namespace sheetlab::indentation {

/// Which materials, frictions and tips explain an experiment.
///
/// A sample's first coordinate is the logarithm of the stress at the indent's typical strain. The evidence pins that
/// down hardest, and as an axis of its own it leaves the sampler no curved ridge to follow. All other coordinates are
/// standard normal under the prior.
class MaterialPosterior : public learn::Posterior {
 public:
  /// With `lets_evidence_differ`, each observation may come from a material of quite another strength.
  MaterialPosterior(const Experiment& experiment, const measurement::Rig& rig, measurement::VocePrior prior,
                    const Surrogate& surrogate, bool lets_evidence_differ);

  [[nodiscard]] Eigen::VectorXd draw_prior(Random& random) const override;
  [[nodiscard]] double log_prior(const Eigen::VectorXd& sample) const override;
  [[nodiscard]] Eigen::VectorXd log_likelihood(const Eigen::MatrixXd& samples) const override;

  using Sample = Eigen::Ref<const Eigen::VectorXd>;
  [[nodiscard]] FlexibleLaw law(const Sample& sample) const;
  [[nodiscard]] Setting setting(const Sample& sample, int test) const;
  /// The logarithm of the strength of a test's spots over the material's.
  [[nodiscard]] double strength_offset(const Sample& sample, int test) const;
  [[nodiscard]] Query query(const Sample& sample, int test) const;

  [[nodiscard]] const std::vector<Experiment::Test>& tests() const { return tests_; }
  [[nodiscard]] const Likelihood& likelihood(int observation) const { return likelihoods_[observation]; }

  [[nodiscard]] std::vector<Eigen::MatrixXd> predict_um(const Eigen::MatrixXd& samples) const;

 private:
  [[nodiscard]] FlexibleLaw law_with_any_yield(const Sample& sample, double yield_share) const;

  const Experiment& experiment_;
  const measurement::Rig& rig_;
  measurement::VocePrior prior_;
  const Surrogate& surrogate_;
  Setting nominal_;
  std::vector<Experiment::Test> tests_;
  std::vector<double> offset_deviations_;  ///< Empty for a single test.
  std::vector<Likelihood> likelihoods_;
  double typical_strain_;
};

}  // namespace sheetlab::indentation
