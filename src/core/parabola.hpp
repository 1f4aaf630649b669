#pragma once

#include <span>

namespace sheetlab {

/// constant + linear (x - centre) + square (x - centre)^2
struct Parabola {
  double centre = 0.0;
  double constant = 0.0;
  double linear = 0.0;
  double square = 0.0;

  [[nodiscard]] double at(double x) const { return constant + (x - centre) * (linear + (x - centre) * square); }
  [[nodiscard]] double vertex() const { return centre - linear / (2.0 * square); }
};

/// Least squares in y, for at least three different x. Without weights all points count alike.
[[nodiscard]] Parabola fit_parabola(std::span<const double> x, std::span<const double> y,
                                    std::span<const double> weights = {});

}  // namespace sheetlab
