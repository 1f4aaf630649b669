#include "core/parabola.hpp"

namespace sheetlab {

Parabola fit_parabola(std::span<const double> x, std::span<const double> y, std::span<const double> weights) {
  const auto average = [&](const auto& term) {
    double sum = 0.0;
    double total = 0.0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double weight = weights.empty() ? 1.0 : weights[i];
      sum += weight * term(i);
      total += weight;
    }
    return sum / total;
  };
  // In polynomials that are orthogonal over these points, each coefficient is a plain projection.
  const double centre = average([&](std::size_t i) { return x[i]; });
  const auto first = [&](std::size_t i) { return x[i] - centre; };
  const double variance = average([&](std::size_t i) { return first(i) * first(i); });
  const double skew = average([&](std::size_t i) { return first(i) * first(i) * first(i); }) / variance;
  const auto second = [&](std::size_t i) { return first(i) * (first(i) - skew) - variance; };
  const double square = average([&](std::size_t i) { return second(i) * y[i]; }) /
                        average([&](std::size_t i) { return second(i) * second(i); });
  return {centre, average([&](std::size_t i) { return y[i]; }) - square * variance,
          average([&](std::size_t i) { return first(i) * y[i]; }) / variance - square * skew, square};
}

}  // namespace sheetlab
