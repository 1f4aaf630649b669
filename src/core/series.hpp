#pragma once

#include <span>
#include <vector>

/// Small statistics and interpolation of plain number series.
namespace sheetlab {

[[nodiscard]] double mean(std::span<const double> values);
/// About the mean, divided by n - 1.
[[nodiscard]] double standard_deviation(std::span<const double> values);
/// Linear between order statistics; `share` runs from 0 to 1.
[[nodiscard]] double quantile(std::vector<double> values, double share);
[[nodiscard]] double median(std::vector<double> values);
/// The median absolute deviation, scaled to equal the standard deviation of normal data.
[[nodiscard]] double robust_deviation(std::vector<double> values);
[[nodiscard]] double correlation(std::span<const double> a, std::span<const double> b);

/// Linear in between, constant beyond the ends. `x` must not fall.
[[nodiscard]] double interpolate(std::span<const double> x, std::span<const double> y, double at);
/// `count` even steps, both ends included.
[[nodiscard]] std::vector<double> linspace(double first, double last, int count);

}  // namespace sheetlab
