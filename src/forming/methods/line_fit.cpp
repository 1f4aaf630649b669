// Volk and Hora (2011): the onset is where a stable and an unstable line through the neck's thinning rate cross.
#include "core/line_fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "forming/instability_zone.hpp"

namespace sheetlab::forming {
namespace {

constexpr double window_share = 0.4;  ///< Of the test's duration.
constexpr double least_stopped_ratio = 30.0;
constexpr std::size_t least_stable = 7;
constexpr std::size_t least_unstable = 3;

double squared_error(const StraightLine& line, std::span<const double> x, std::span<const double> y) {
  double sum = 0.0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    sum += std::pow(y[i] - line.at(x[i]), 2);
  }
  return sum;
}

/// The unstable line takes the last `tail` rates; if that is 0, as many as give the least squared error.
std::optional<double> knee_time_s(const ZoneHistory& zone, double share, std::size_t tail) {
  std::vector<double> times;
  std::vector<double> rates;
  const double start_s = std::lerp(zone.time_s.back(), zone.time_s.front(), share);
  for (std::size_t k = 1; k < zone.time_s.size(); ++k) {
    if (zone.time_s[k] >= start_s) {
      times.push_back((zone.time_s[k - 1] + zone.time_s[k]) / 2.0);
      rates.push_back((zone.major[k] + zone.minor[k] - zone.major[k - 1] - zone.minor[k - 1]) /
                      (zone.time_s[k] - zone.time_s[k - 1]));
    }
  }
  std::optional<double> knee;
  double least_error = std::numeric_limits<double>::infinity();
  const std::span<const double> x = times;
  const std::span<const double> y = rates;
  for (std::size_t late = std::max(tail, least_unstable);
       late + least_stable <= x.size() && (tail == 0 || late == tail); ++late) {
    const std::size_t early = x.size() - late;
    const StraightLine stable = fit_straight_line(x.first(early), y.first(early));
    const StraightLine unstable = fit_straight_line(x.last(late), y.last(late));
    const double error =
        squared_error(stable, x.first(early), y.first(early)) + squared_error(unstable, x.last(late), y.last(late));
    if (error < least_error) {
      least_error = error;
      const double crossing = (stable.intercept - unstable.intercept) / (unstable.slope - stable.slope);
      const bool is_knee = unstable.slope > stable.slope && crossing > x.front() && crossing < x.back();
      knee = is_knee ? std::optional(crossing) : std::nullopt;
    }
  }
  return knee;
}

std::array<double, 2> sensitivity(const Specimen& specimen, double major) {
  std::array range{major, major};
  for (const double threshold : {0.45, 0.55, 0.65}) {
    const ZoneHistory zone = zone_history(specimen, threshold);
    for (const double share : {0.2, 0.4, 0.6}) {
      for (const std::size_t tail : {3, 4, 5, 6}) {
        if (const auto knee = knee_time_s(zone, share, tail)) {
          const double other = interpolate(zone.time_s, zone.major, *knee);
          range = {std::min(range[0], other), std::max(range[1], other)};
        }
      }
    }
  }
  return range;
}

Finding line_fit(const Specimen& specimen) {
  // Two lines cross in any curved history, so the neck itself is checked first.
  if (std::string reason = specimen.why_no_neck(); !reason.empty()) {
    return {.reason = std::move(reason)};
  }
  // With the unstable branch cut short, the lines cross far too early.
  if (!specimen.crack && !specimen.is_history() && specimen.final_rate_ratio() < least_stopped_ratio) {
    return {.reason = "the test ends too soon after the onset for the unstable line"};
  }
  const ZoneHistory zone = zone_history(specimen);
  const auto knee = knee_time_s(zone, window_share, 0);
  if (!knee) {
    return {.reason = "the last 40 % of the test have under 10 stages, or no knee in the thinning rate"};
  }
  const Limit limit = zone.limit_at(specimen, *knee);
  return {.limit = limit, .major_range = sensitivity(specimen, limit.major)};
}

}  // namespace

std::vector<Finding> line_fit_limits(std::span<const Specimen> repeats, const MethodContext& /*context*/) {
  return one_by_one(repeats, line_fit);
}

}  // namespace sheetlab::forming
