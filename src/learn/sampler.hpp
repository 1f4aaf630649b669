#pragma once

#include <Eigen/Core>

#include "core/random.hpp"

/// Sequential Monte Carlo (Del Moral, Doucet and Jasra 2006): a population moves from the prior to the posterior as the
/// likelihood is turned on by degrees. That finds every mode and gives the evidence too. A column is one sample.
namespace sheetlab::learn {

class Posterior {
 public:
  virtual ~Posterior() = default;
  [[nodiscard]] virtual Eigen::VectorXd draw_prior(Random& random) const = 0;
  /// Up to a constant; minus infinity outside the prior.
  [[nodiscard]] virtual double log_prior(const Eigen::VectorXd& sample) const = 0;
  /// Minus infinity rules a sample out. Several threads call it at once.
  [[nodiscard]] virtual Eigen::VectorXd log_likelihood(const Eigen::MatrixXd& samples) const = 0;
};

struct SamplerOptions {
  int population = 600;
  int moves = 6;        ///< Of every member at every degree.
  int generations = 3;  ///< The result is this many populations, `moves` apart.
};

struct SamplerSummary {
  Eigen::MatrixXd samples;  ///< Empty if the likelihood rules out nearly all of the prior.
  double log_evidence = 0.0;
  int degrees = 0;
};

[[nodiscard]] SamplerSummary sample_posterior(const Posterior& posterior, const SamplerOptions& options,
                                              Random& random);

}  // namespace sheetlab::learn
