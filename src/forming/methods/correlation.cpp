// After Merklein, Kuppert and Geiger (2010): the onset is where the zone's acceleration correlates best with time.
// Where noise puts that peak at the crack, a ramp is added to the acceleration, after Hotz et al. (2013).
#include <algorithm>

#include "core/parabola.hpp"
#include "core/series.hpp"
#include "forming/instability_zone.hpp"

namespace sheetlab::forming {
namespace {

constexpr double window_share = 0.4;
/// A shorter series correlates by chance.
constexpr std::size_t least_frames = 10;

struct Variant {
  std::size_t reach = 3;         ///< Frames to each side that give one second derivative.
  double ramp_deviations = 0.0;  ///< The ramp's rise, in standard deviations of the stable acceleration.
};
/// Noise, or a fast camera, needs the later ones.
constexpr std::array<Variant, 6> variants{{{3, 0.0}, {5, 0.0}, {7, 0.0}, {3, 8.0}, {5, 8.0}, {7, 8.0}}};

/// Empty unless the correlation peaks after the acceleration
/// has left its scatter for good, and before the last frame.
std::optional<double> best_time_s(const ZoneHistory& zone, const Variant& variant) {
  const std::size_t reach = variant.reach;
  const double start_s = std::lerp(zone.time_s.back(), zone.time_s.front(), window_share);
  std::vector<double> times_s;
  std::vector<double> accelerations;
  for (std::size_t k = reach; k + reach < zone.time_s.size(); ++k) {
    const auto around = [&](const std::vector<double>& all) {
      return std::span(all).subspan(k - reach, 2 * reach + 1);
    };
    if (zone.time_s[k] >= start_s) {
      times_s.push_back(zone.time_s[k]);
      accelerations.push_back(fit_parabola(around(zone.time_s), around(zone.major)).square);
    }
  }
  if (times_s.size() <= least_frames) {
    return std::nullopt;
  }
  const std::vector stable(accelerations.begin(), accelerations.begin() + std::ssize(accelerations) / 2);
  const double slope = variant.ramp_deviations * robust_deviation(stable) / (times_s.back() - times_s.front());
  std::vector<double> ramped;
  std::vector<double> correlations;
  for (std::size_t k = 0; k < times_s.size(); ++k) {
    ramped.push_back(accelerations[k] + slope * times_s[k]);
    correlations.push_back(k + 1 < least_frames ? 0.0 : correlation(std::span(times_s).first(k + 1), ramped));
  }
  const auto rising = first_lasting(accelerations, median(stable) + 2.0 * robust_deviation(stable));
  const auto best = std::max_element(correlations.begin() + static_cast<long>(rising.value_or(0)), correlations.end());
  const bool is_peak = rising && best + 1 != correlations.end() && *best > 0.0;
  return is_peak ? std::optional(times_s[best - correlations.begin()]) : std::nullopt;
}

Finding finding_at(const Specimen& specimen, const ZoneHistory& zone, const Variant& variant, double onset_s) {
  const Limit limit = zone.limit_at(specimen, onset_s);
  std::array range{limit.major, limit.major};
  for (const std::size_t other_reach : {variant.reach - 1, variant.reach + 1}) {
    const double other =
        zone.limit_at(specimen, best_time_s(zone, {other_reach, variant.ramp_deviations}).value_or(onset_s)).major;
    range = {std::min(range[0], other), std::max(range[1], other)};
  }
  return {.limit = limit, .major_range = range};
}

Finding by_correlation(const Specimen& specimen) {
  if (std::string reason = specimen.why_no_neck(); !reason.empty()) {
    return {.reason = std::move(reason)};
  }
  const ZoneHistory zone = zone_history(specimen);
  for (const Variant& variant : variants) {
    if (const auto onset_s = best_time_s(zone, variant)) {
      return finding_at(specimen, zone, variant, *onset_s);
    }
  }
  return {.reason = "the correlation has no peak: too much noise, or too few stages before the end"};
}

}  // namespace

std::vector<Finding> correlation_limits(std::span<const Specimen> repeats, const MethodContext& /*context*/) {
  return one_by_one(repeats, by_correlation);
}

}  // namespace sheetlab::forming
