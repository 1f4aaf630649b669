// Volk and Hora (2011): the onset is where a stable and an unstable line through the neck's thinning rate cross.
#include "core/line_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "forming/necking_method.hpp"

namespace sheetlab::forming {
namespace {

constexpr double zone_reach_mm = 3.0;
constexpr double zone_threshold = 0.55;  ///< Of the mean of the five highest thinning rates.
constexpr double window_share = 0.4;     ///< Of the test's duration.
constexpr std::size_t least_stable = 7;
constexpr std::size_t least_unstable = 3;

/// The mean strains of the instability zone.
struct ZoneHistory {
  std::vector<double> time_s, major, minor;
};

ZoneHistory zone_history(const Specimen& specimen, double threshold) {
  const measurement::StrainSequence& sequence = specimen.sequence;
  const FrameSpan span = specimen.span_around(specimen.last_frame(), 2);
  const auto& [before, last] = std::tie(sequence.frames[span.from], sequence.frames[span.to]);
  std::vector<std::pair<double, int>> zone;
  for (int point = 0; point < std::ssize(last.major); ++point) {
    const int row = point / sequence.columns;
    if (specimen.trusted[point] != 0 &&
        std::hypot((point % sequence.columns - specimen.neck.column) * sequence.pitch_x_mm,
                   (row - specimen.neck.row) * sequence.pitch_y_mm) <= zone_reach_mm) {
      zone.emplace_back(last.major[point] + last.minor[point] - before.major[point] - before.minor[point], point);
    }
  }
  std::ranges::sort(zone, std::greater());
  const std::size_t top = std::min<std::size_t>(5, zone.size());
  double peak = 0.0;
  for (std::size_t i = 0; i < top; ++i) {
    peak += zone[i].first / static_cast<double>(top);
  }
  while (zone.size() > 1 && zone.back().first < threshold * peak) {
    zone.pop_back();
  }
  ZoneHistory history;
  for (const measurement::StrainFrame& frame : sequence.frames) {
    StrainPoint sum;
    for (const auto& [thinning, point] : zone) {
      sum = {sum.major + frame.major[point], sum.minor + frame.minor[point]};
    }
    history.time_s.push_back(frame.time_s);
    history.major.push_back(sum.major / static_cast<double>(zone.size()));
    history.minor.push_back(sum.minor / static_cast<double>(zone.size()));
  }
  return history;
}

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
  if (const double ratio = specimen.final_rate_ratio(); ratio < onset_rate_ratio) {
    return {.reason = fmt::format("no neck: the fastest point strains {:.1f} times as fast as its sides", ratio)};
  }
  const ZoneHistory zone = zone_history(specimen, zone_threshold);
  const auto knee = knee_time_s(zone, window_share, 0);
  if (!knee) {
    return {.reason = "the last 40 % of the test have under 10 stages, or no knee in the thinning rate"};
  }
  const auto nearest = std::ranges::min_element(specimen.sequence.frames, {},
                                                [&](const auto& frame) { return std::abs(frame.time_s - *knee); });
  const Limit limit{nearest->stage, interpolate(zone.time_s, zone.major, *knee),
                    interpolate(zone.time_s, zone.minor, *knee)};
  return {.limit = limit, .major_range = sensitivity(specimen, limit.major)};
}

}  // namespace

std::vector<Finding> line_fit_limits(std::span<const Specimen> repeats, const MethodContext& /*context*/) {
  std::vector<Finding> findings(repeats.size());
  std::ranges::transform(repeats, findings.begin(), line_fit);
  return findings;
}

}  // namespace sheetlab::forming
