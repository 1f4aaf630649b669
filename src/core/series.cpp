#include "core/series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/errors.hpp"

namespace sheetlab {
namespace {

double covariance(std::span<const double> a, std::span<const double> b) {
  const double mean_a = mean(a);
  const double mean_b = mean(b);
  double sum = 0.0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += (a[i] - mean_a) * (b[i] - mean_b);
  }
  return sum / std::max(static_cast<double>(a.size()) - 1.0, 1.0);
}

}  // namespace

double mean(std::span<const double> values) {
  ensure(!values.empty(), "a mean has values");
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) { return std::sqrt(covariance(values, values)); }

double quantile(std::vector<double> values, double share) {
  ensure(!values.empty(), "a quantile has values");
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  const double rest = place - std::floor(place);
  return rest == 0.0 ? *below : std::lerp(*below, *std::min_element(below + 1, values.end()), rest);
}

double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

double robust_deviation(std::vector<double> values) {
  const double centre = median(values);
  for (double& value : values) {
    value = std::abs(value - centre);
  }
  return 1.4826 * median(std::move(values));
}

double correlation(std::span<const double> a, std::span<const double> b) {
  return covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
}

double interpolate(std::span<const double> x, std::span<const double> y, double at) {
  ensure(!x.empty() && x.size() == y.size(), "an interpolation has as many x as y");
  const auto above = static_cast<std::size_t>(std::ranges::upper_bound(x, at) - x.begin());
  if (above == 0 || above == x.size()) {
    return above == 0 ? y.front() : y.back();
  }
  return y[above - 1] + (y[above] - y[above - 1]) * (at - x[above - 1]) / (x[above] - x[above - 1]);
}

std::vector<double> linspace(double first, double last, int count) {
  std::vector<double> values(count, first);
  for (int i = 1; i < count; ++i) {
    values[i] = std::lerp(first, last, i / (count - 1.0));
  }
  return values;
}

}  // namespace sheetlab
