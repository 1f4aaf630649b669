#pragma once

#include <cmath>
#include <functional>
#include <numbers>

#include "indentation/bayes/surrogate.hpp"
#include "indentation/experiment.hpp"

/// Comparing an experiment with the surrogate, for a population of samples at a time.
namespace sheetlab::indentation {

/// The share of a standard normal distribution that lies below `score`.
[[nodiscard]] inline double normal_share(double score) { return 0.5 * std::erfc(-score / std::numbers::sqrt2); }

/// With the surrogate's and the solver's errors, and the effect of the zinc.
[[nodiscard]] Likelihood likelihood_of(const Observation& seen, const Surrogate& surrogate, double coating_um);

/// By observation, one column a sample. Samples far outside the surrogate's range give NaN.
[[nodiscard]] std::vector<Eigen::MatrixXd> predict_observations(
    const std::vector<Observation>& observations, const std::vector<Experiment::Test>& tests,
    const Surrogate& surrogate, Eigen::Index samples, const std::function<Query(Eigen::Index sample, int test)>& query);

/// Gaussian while an observation's misfit is as small as expected. Past that it acts as if all its errors were larger
/// in proportion, so that a poor fit widens the interval.
[[nodiscard]] Eigen::VectorXd summed_log_likelihood(const std::vector<Likelihood>& likelihoods,
                                                    const std::vector<Eigen::MatrixXd>& predicted_um);

}  // namespace sheetlab::indentation
