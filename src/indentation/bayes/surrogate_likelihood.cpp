#include "indentation/bayes/surrogate_likelihood.hpp"

namespace sheetlab::indentation {
using Eigen::MatrixXd;
using Eigen::VectorXd;
namespace {

/// How far outside its range, as a share of it, the surrogate may still be asked, so that a fit there is noticed.
constexpr double greatest_excess = 0.15;

double robust_log_likelihood(double chi_square, Eigen::Index count) {
  const double expected = 1.3 * static_cast<double>(count) + 8.0;
  return -0.5 * (chi_square < expected ? chi_square : expected * (1.0 + std::log(chi_square / expected)));
}

}  // namespace

Likelihood likelihood_of(const Observation& seen, const Surrogate& surrogate, double coating_um) {
  const MatrixXd map = error_map(seen.probes, seen.size);
  VectorXd shift_um = VectorXd::Zero(map.rows());
  MatrixXd moments = surrogate.error_moments;
  if (const double zinc = coating_um / seen.size.edge_um; zinc > 0.0) {
    shift_um = zinc * map * surrogate.zinc_mean;
    moments += zinc * zinc * surrogate.zinc_covariance;
  }
  return {seen, shift_um, map * moments * map.transpose()};
}

std::vector<MatrixXd> predict_observations(const std::vector<Observation>& observations,
                                           const std::vector<Experiment::Test>& tests, const Surrogate& surrogate,
                                           Eigen::Index samples, const std::function<Query(Eigen::Index, int)>& query) {
  std::vector<MatrixXd> predicted_um(observations.size());
  std::vector<Query> queries;
  for (int test = 0; test < std::ssize(tests); ++test) {
    queries.clear();
    for (Eigen::Index i = 0; i < samples; ++i) {
      queries.push_back(query(i, test));
    }
    const std::vector<Response> responses = surrogate.predict(queries);
    for (const int k : tests[test].observations) {
      predicted_um[k].setConstant(observations[k].measured_um.size(), samples, NAN);
      for (Eigen::Index i = 0; i < samples; ++i) {
        if (surrogate.excess(queries[i]).share < greatest_excess) {
          predicted_um[k].col(i) = observations[k].predicted_um(responses[i]);
        }
      }
    }
  }
  return predicted_um;
}

VectorXd summed_log_likelihood(const std::vector<Likelihood>& likelihoods, const std::vector<MatrixXd>& predicted_um) {
  VectorXd sum = VectorXd::Zero(predicted_um.front().cols());
  for (std::size_t k = 0; k < likelihoods.size(); ++k) {
    const Eigen::VectorXf chi_squares = likelihoods[k].chi_squares(predicted_um[k]);
    for (Eigen::Index i = 0; i < sum.size(); ++i) {
      sum[i] +=
          std::isfinite(chi_squares[i]) ? robust_log_likelihood(chi_squares[i], predicted_um[k].rows()) : -HUGE_VAL;
    }
  }
  return sum;
}

}  // namespace sheetlab::indentation
