#include "learn/least_squares.hpp"

#include "support/support.hpp"

namespace sheetlab::learn {
namespace {

std::vector<double> rosenbrock(const std::vector<double>& p) { return {10.0 * (p[1] - p[0] * p[0]), 1.0 - p[0]}; }

TEST(LeastSquares, FindsRosenbrocksMinimumOnAnyThreadCount) {
  const auto fit = fit_least_squares(rosenbrock, {{-1.2, -5, 5}, {1, -5, 5}});
  EXPECT_TRUE(fit.converged);
  EXPECT_NEAR(fit.parameters[0], 1.0, 1e-6);
  EXPECT_NEAR(fit.parameters[1], 1.0, 1e-6);
  EXPECT_EQ(fit_least_squares(rosenbrock, {{-1.2, -5, 5}, {1, -5, 5}}, {.parallel = true}).parameters, fit.parameters);
}

TEST(LeastSquares, StaysWithinBounds) {
  const auto watched = [](const std::vector<double>& p) {
    EXPECT_LE(p[0], 0.5);
    return rosenbrock(p);
  };
  const auto fit = fit_least_squares(watched, {{-2, -2, 0.5}, {1, -5, 5}});
  EXPECT_NEAR(fit.parameters[0], 0.5, 1e-4);
  EXPECT_NEAR(fit.parameters[1], 0.25, 1e-4);
}

TEST(LeastSquares, StepsBackWhereTheModelFails) {
  int failures = 0;
  const auto cube = [&](const std::vector<double>& p) {
    failures += static_cast<int>(p[0] > 2.1);
    return p[0] > 2.1 ? std::vector<double>{} : std::vector{p[0] * p[0] * p[0] - 8.0};
  };
  EXPECT_NEAR(fit_least_squares(cube, {{1, -10, 10}}).parameters[0], 2.0, 1e-6);
  EXPECT_GT(failures, 0);
  EXPECT_FALSE(fit_least_squares(cube, {{3, -10, 10}}).converged);
}

TEST(LeastSquares, SaysWhenItRunsOutOfEvaluations) {
  EXPECT_FALSE(fit_least_squares(rosenbrock, {{-1.2, -5, 5}, {1, -5, 5}}, {.most_evaluations = 5}).converged);
}

}  // namespace
}  // namespace sheetlab::learn
