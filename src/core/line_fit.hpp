#pragma once

#include <span>

#include "core/series.hpp"

namespace sheetlab {

struct StraightLine {
  double intercept = 0.0;
  double slope = 0.0;

  [[nodiscard]] double at(double x) const { return intercept + slope * x; }
};

/// Least squares in y. Flat if all x are equal.
[[nodiscard]] inline StraightLine fit_straight_line(std::span<const double> x, std::span<const double> y) {
  const double mean_x = mean(x);
  const double mean_y = mean(y);
  double xx = 0.0;
  double xy = 0.0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - mean_x) * (x[i] - mean_x);
    xy += (x[i] - mean_x) * (y[i] - mean_y);
  }
  const double slope = xx > 0.0 ? xy / xx : 0.0;
  return {.intercept = mean_y - slope * mean_x, .slope = slope};
}

}  // namespace sheetlab
