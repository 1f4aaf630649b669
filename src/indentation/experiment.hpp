#pragma once

#include "core/random.hpp"
#include "indentation/observation.hpp"
#include "indentation/repeats.hpp"

namespace sheetlab::indentation {

/// All evidence on one material as observations, grouped by the spots that they come from.
struct Experiment {
  /// Observations at one force and with equally many repeats are taken to come from the same indents.
  struct Test {
    double force_n = 0.0;
    int repeats = 1;
    std::vector<int> observations;
  };
  std::vector<Test> tests;
  std::vector<Observation> observations;
  SpotScatter scatter;
};

/// Throws InputError for evidence that does not go with the rig, and Refusal for a wrong peak force or for repeats that
/// contradict each other.
[[nodiscard]] Experiment gather(const Evidence& evidence, const measurement::Rig& rig);

/// A Likelihood::misfit() above this is no fit.
constexpr double greatest_misfit = 2.0;

/// An observation's Gaussian likelihood, with its corrections integrated out.
class Likelihood {
 public:
  /// `shift_um` and `model_covariance` say how the truth differs from the model that will be compared.
  Likelihood(const Observation& seen, const Eigen::VectorXd& shift_um, const Eigen::MatrixXd& model_covariance);

  /// The misfits of predictions (one a column), as independent numbers of variance 1.
  [[nodiscard]] Eigen::MatrixXd whitened(const Eigen::MatrixXd& predicted_um) const;

  /// Their summed squares, in single precision, which is too rough for differences.
  [[nodiscard]] Eigen::VectorXf chi_squares(const Eigen::MatrixXd& predicted_um) const;
  /// The summed squared misfit, over the most that chance would explain.
  [[nodiscard]] double misfit(const Eigen::VectorXd& predicted_um) const;

  /// A random value of the named correction for each prediction; none if the observation has no such correction.
  [[nodiscard]] std::vector<double> draw(const std::string& correction, const Eigen::MatrixXd& predicted_um,
                                         Random& random) const;

  /// Adds the likeliest corrections for a prediction, and for a curve or profile the overlay of the corrected one.
  void explain(const Eigen::VectorXd& predicted_um, IndentResult& result) const;

 private:
  const Observation* seen_;
  Eigen::VectorXd expected_um_;  ///< The measurement, less the corrections' means and the shift.
  Eigen::MatrixXd whitener_;
  Eigen::MatrixXf rough_whitener_;
};

/// Warns of a compliance outside the rig's range.
void check_compliance(const measurement::Rig& rig, IndentResult& result);

}  // namespace sheetlab::indentation
