#pragma once

#include <functional>
#include <vector>

/// Nonlinear least squares for a few parameters: Levenberg-Marquardt with forward differences.
namespace sheetlab::learn {

struct Parameter {
  double start = 0.0;
  double low = 0.0;  ///< The residuals are never asked for outside the bounds.
  double high = 1.0;
};

/// Returns equally many values at every call, at least one a parameter. An empty result, or one that is not finite,
/// says that the model fails there, and the fit then tries a shorter step.
using Residuals = std::function<std::vector<double>(const std::vector<double>& parameters)>;

struct LeastSquaresOptions {
  double difference_step = 1e-6;  ///< As a share of each parameter's range. Raise it for a noisy model.
  double tolerance = 1e-8;        ///< Ends when a step changes the sum of squares or the parameters by this share.
  int most_evaluations = 1000;
  bool parallel = false;  ///< Takes a Jacobian's differences on several threads.
};

struct LeastSquaresFit {
  std::vector<double> parameters;
  std::vector<double> residuals;  ///< Empty if the model fails at the start.
  double sum_of_squares = 0.0;
  int evaluations = 0;
  bool converged = false;
};

[[nodiscard]] LeastSquaresFit fit_least_squares(const Residuals& residuals, const std::vector<Parameter>& parameters,
                                                const LeastSquaresOptions& options = {});

}  // namespace sheetlab::learn
