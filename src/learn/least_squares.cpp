#include "learn/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unsupported/Eigen/LevenbergMarquardt>

#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace sheetlab::learn {
namespace {

using Eigen::VectorXd;

bool is_sound(const std::vector<double>& values) {
  return !values.empty() && std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

/// Each parameter is low + range sin^2(angle), so the solver may move the angles freely.
class AngleProblem : public Eigen::DenseFunctor<double> {
 public:
  AngleProblem(const Residuals& residuals, const std::vector<Parameter>& bounds, const LeastSquaresOptions& options,
               std::vector<double> first_parameters, std::vector<double> first_residuals)
      : DenseFunctor(static_cast<int>(bounds.size()), static_cast<int>(first_residuals.size())),
        residuals_(residuals),
        bounds_(bounds),
        options_(options),
        last_parameters_(std::move(first_parameters)),
        last_residuals_(std::move(first_residuals)) {}

  static std::vector<double> parameters_at(const VectorXd& angles, const std::vector<Parameter>& bounds) {
    std::vector<double> parameters(bounds.size());
    for (int i = 0; i < angles.size(); ++i) {
      parameters[i] = std::lerp(bounds[i].low, bounds[i].high, std::pow(std::sin(angles[i]), 2));
    }
    return parameters;
  }

  int operator()(const VectorXd& angles, VectorXd& result) {
    move_to(angles);
    result = is_sound(last_residuals_) ? VectorXd(VectorXd::Map(last_residuals_.data(), values()))
                                       : VectorXd(VectorXd::Constant(values(), 1e100));
    return 0;
  }

  int df(const VectorXd& angles, Eigen::MatrixXd& jacobian) {
    move_to(angles);
    const auto fill_column = [&](std::size_t index) {
      const auto i = static_cast<int>(index);
      const double range = bounds_[i].high - bounds_[i].low;
      std::vector<double> shifted = last_parameters_;
      const double step = options_.difference_step * (shifted[i] - bounds_[i].low < range / 2 ? range : -range);
      shifted[i] += step;
      const std::vector<double> changed = range > 0.0 ? residuals_(shifted) : std::vector<double>{};
      const bool is_usable = is_sound(changed);
      const double scale = range * std::sin(2.0 * angles[i]) / step;
      for (int row = 0; row < values(); ++row) {
        jacobian(row, i) = is_usable ? (changed.at(row) - last_residuals_[row]) * scale : 0.0;
      }
    };
    if (options_.parallel) {
      parallel_for(bounds_.size(), fill_column);
    } else {
      for (std::size_t i = 0; i < bounds_.size(); ++i) {
        fill_column(i);
      }
    }
    evaluations_ += inputs();
    return inputs();
  }

  [[nodiscard]] int evaluations() const { return evaluations_; }

 private:
  /// The solver asks for a Jacobian where it has just had the residuals, and a model may be costly.
  void move_to(const VectorXd& angles) {
    if (std::vector<double> parameters = parameters_at(angles, bounds_); parameters != last_parameters_) {
      last_parameters_ = std::move(parameters);
      last_residuals_ = residuals_(last_parameters_);
      ensure(last_residuals_.empty() || std::ssize(last_residuals_) == values(), "the residuals keep their number");
      ++evaluations_;
    }
  }

  const Residuals& residuals_;
  const std::vector<Parameter>& bounds_;
  const LeastSquaresOptions& options_;
  std::vector<double> last_parameters_;
  std::vector<double> last_residuals_;
  int evaluations_ = 1;
};

}  // namespace

LeastSquaresFit fit_least_squares(const Residuals& residuals, const std::vector<Parameter>& parameters,
                                  const LeastSquaresOptions& options) {
  VectorXd angles(parameters.size());
  for (int i = 0; i < angles.size(); ++i) {
    const auto& [start, low, high] = parameters[i];
    ensure(low <= high, "a parameter's bounds are in order");
    // Exactly at a bound the slope by the angle vanishes.
    angles[i] = std::asin(std::sqrt(high > low ? std::clamp((start - low) / (high - low), 1e-4, 1.0 - 1e-4) : 0.5));
  }
  std::vector<double> start = AngleProblem::parameters_at(angles, parameters);
  std::vector<double> first = residuals(start);
  if (!is_sound(first)) {
    return {.parameters = start, .sum_of_squares = std::numeric_limits<double>::infinity(), .evaluations = 1};
  }
  ensure(first.size() >= parameters.size(), "a fit has at least one residual a parameter");
  AngleProblem problem(residuals, parameters, options, std::move(start), std::move(first));
  Eigen::LevenbergMarquardt solver(problem);
  // All angles have one scale, and the first step stays well within a half turn.
  solver.setExternalScaling(true);
  solver.diag() = VectorXd::Ones(angles.size());
  solver.setFactor(0.3);
  solver.setFtol(options.tolerance);
  solver.setXtol(options.tolerance);
  solver.setMaxfev(options.most_evaluations);
  const auto status = solver.minimize(angles);
  using namespace Eigen::LevenbergMarquardtSpace;
  return {.parameters = AngleProblem::parameters_at(angles, parameters),
          .residuals = {solver.fvec().begin(), solver.fvec().end()},
          .sum_of_squares = solver.fvec().squaredNorm(),
          .evaluations = problem.evaluations(),
          .converged = status != TooManyFunctionEvaluation && status != ImproperInputParameters};
}

}  // namespace sheetlab::learn
