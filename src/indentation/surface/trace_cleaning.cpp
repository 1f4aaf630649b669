#include "indentation/surface/trace_cleaning.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/series.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {
using measurement::Trace;
namespace {

constexpr std::size_t window = 9;

template <class Predicate>
Trace points_where(const Trace& trace, const Predicate& is_kept) {
  Trace kept{.source = trace.source};
  for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
    if (is_kept(i) && (kept.x_um.empty() || trace.x_um[i] > kept.x_um.back())) {
      kept.x_um.push_back(trace.x_um[i]);
      kept.height_um.push_back(trace.height_um[i]);
    }
  }
  if (kept.x_um.size() < window) {
    refuse_for_lack_of_indent(trace.source);
  }
  return kept;
}

/// From each point's distance to the cubic through its four neighbours, which the shape itself hardly enters.
double point_noise_um(const Trace& trace) {
  const std::vector<double>& x = trace.x_um;
  std::vector<double> distances;
  for (std::size_t i = 2; i + 2 < x.size(); ++i) {
    const std::array neighbours{i - 2, i - 1, i + 1, i + 2};
    double distance = trace.height_um[i];
    double variance = 1.0;
    for (const std::size_t j : neighbours) {
      double weight = 1.0;
      for (const std::size_t k : neighbours) {
        weight *= k == j ? 1.0 : (x[i] - x[k]) / (x[j] - x[k]);
      }
      distance -= weight * trace.height_um[j];
      variance += weight * weight;
    }
    distances.push_back(std::abs(distance) / std::sqrt(variance));
  }
  // The median would be zero for coarsely rounded heights. 1.036 is the same quantile of a unit normal's magnitude.
  return quantile(std::move(distances), 0.7) / 1.036;
}

template <std::size_t Size>
double middle_of(std::array<double, Size> values) {
  std::nth_element(values.begin(), values.begin() + Size / 2, values.end());
  return values[Size / 2];
}

/// Far from the running median, in view of the local slope.
bool is_in_wide_spike(const std::vector<double>& z, std::size_t i, double limit_um) {
  const double* first = z.data() + std::clamp(i, window / 2, z.size() - 1 - window / 2) - window / 2;
  std::array<double, window> heights{};
  std::copy_n(first, window, heights.begin());
  const double excess_um = std::abs(z[i] - middle_of(heights)) - limit_um;
  if (excess_um <= 0.0) {
    return false;
  }
  std::array<double, window - 1> steps{};
  for (std::size_t j = 0; j < steps.size(); ++j) {
    steps[j] = std::abs(first[j + 1] - first[j]);
  }
  return excess_um > 5.0 * middle_of(steps);
}

/// On the same side of the lines through its left, its right and its nearest two neighbours. A bend or kink never is.
bool is_single_spike(const Trace& trace, std::size_t i, double limit_um) {
  const auto& x = trace.x_um;
  const auto& z = trace.height_um;
  if (i < 2 || i + 2 >= x.size()) {
    return false;
  }
  const auto off = [&](std::size_t a, std::size_t b) {
    return z[i] - z[a] - (z[b] - z[a]) * (x[i] - x[a]) / (x[b] - x[a]);
  };
  const auto [least, most] = std::minmax({off(i - 2, i - 1), off(i - 1, i + 1), off(i + 1, i + 2)});
  return least > limit_um || most < -limit_um;
}

}  // namespace

CleanTrace without_spikes(const Trace& trace) {
  const Trace finite =
      points_where(trace, [&](std::size_t i) { return std::isfinite(trace.x_um[i] + trace.height_um[i]); });
  const double span_um = quantile(finite.height_um, 0.98) - quantile(finite.height_um, 0.02);
  const double limit_um = std::max(6.0 * point_noise_um(finite), 0.005 * span_um);
  const Trace rough =
      points_where(finite, [&](std::size_t i) { return !is_in_wide_spike(finite.height_um, i, limit_um); });
  CleanTrace clean{.trace = points_where(rough, [&](std::size_t i) { return !is_single_spike(rough, i, limit_um); })};
  clean.noise_um = std::max(point_noise_um(clean.trace), 1e-6 * span_um);
  return clean;
}

}  // namespace sheetlab::indentation
