#pragma once

#include "indentation/bayes/material_posterior.hpp"

namespace sheetlab::indentation {

/// Samples of a posterior from independent populations, and how well they explain the experiment.
class PosteriorFit {
 public:
  PosteriorFit(const MaterialPosterior& posterior, const std::vector<learn::SamplerSummary>& populations);

  [[nodiscard]] const MaterialPosterior& posterior() const { return *posterior_; }
  [[nodiscard]] bool is_empty() const { return samples_.cols() == 0; }
  [[nodiscard]] const Eigen::MatrixXd& samples() const { return samples_; }
  [[nodiscard]] double log_evidence() const { return log_evidence_; }
  /// Gelman and Rubin's ratio between the populations, the worst over the stresses at several strains; 1 is ideal.
  [[nodiscard]] double r_hat() const { return r_hat_; }

  /// The values of a function over at most `most` samples.
  [[nodiscard]] std::vector<double> values(const std::function<double(const MaterialPosterior::Sample&)>& function,
                                           int most = 300) const;

  [[nodiscard]] const Eigen::VectorXd& mean_prediction_um(int observation) const {
    return mean_predictions_um_[observation];
  }

  /// The observation that fits worst.
  struct Misfit {
    int observation = 0;
    double ratio = HUGE_VAL;
  };
  [[nodiscard]] Misfit worst_misfit() const { return worst_; }

 private:
  const MaterialPosterior* posterior_;
  Eigen::MatrixXd samples_;
  double log_evidence_ = -HUGE_VAL;
  double r_hat_ = 1.0;
  std::vector<Eigen::VectorXd> mean_predictions_um_;
  Misfit worst_;
};

}  // namespace sheetlab::indentation
