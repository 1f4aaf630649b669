#include "measurement/limit_curve.hpp"

#include <algorithm>
#include <cmath>

#include "core/series.hpp"

namespace sheetlab::measurement {

double LimitCurve::major_at(double minor_strain) const {
  const auto slope = [&](std::size_t first) {
    return minor.size() < 2 ? 0.0 : (major[first + 1] - major[first]) / (minor[first + 1] - minor[first]);
  };
  if (minor_strain < minor.front()) {
    // A curve that starts right of plane strain may dip further before it rises.
    return major.front() +
           std::clamp(slope(0), -1.0, 1.0) *
               (std::max(minor_strain, slope(0) > 0.0 ? std::min(0.0, minor.front()) : -HUGE_VAL) - minor.front());
  }
  if (minor_strain > minor.back()) {
    // Left of plane strain a curve falls, and at most it falls at constant thinning.
    const double fall = minor.back() < 0.0 ? std::min(minor_strain, 0.0) - minor.back() : 0.0;
    return major.back() + std::min(-fall, std::max(slope(minor.size() - 2), -1.0) * (minor_strain - minor.back()));
  }
  return interpolate(minor, major, minor_strain);
}

StrainPoints in_rising_order(const StrainPoints& points) {
  std::vector<std::pair<double, double>> sorted(points.minor.size());
  std::ranges::transform(points.minor, points.major, sorted.begin(),
                         [](double x, double y) { return std::pair(x, y); });
  std::ranges::sort(sorted);
  StrainPoints rising;
  for (const auto& [minor, major] : sorted) {
    if (rising.minor.empty() || minor > rising.minor.back() + 1e-3) {
      rising.add(minor, major);
    } else {
      rising.major.back() = std::min(rising.major.back(), major);
    }
  }
  return rising;
}

}  // namespace sheetlab::measurement
