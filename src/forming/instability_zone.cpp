#include "forming/instability_zone.hpp"

#include <algorithm>

#include "core/series.hpp"

namespace sheetlab::forming {

Limit ZoneHistory::limit_at(const Specimen& specimen, double at_s) const {
  const auto nearest = std::ranges::min_element(specimen.sequence.frames, {},
                                                [&](const auto& frame) { return std::abs(frame.time_s - at_s); });
  return {nearest->stage, interpolate(time_s, major, at_s), interpolate(time_s, minor, at_s)};
}

ZoneHistory zone_history(const Specimen& specimen, double threshold) {
  // Many grids have points at exactly 3 mm, which rounding must not decide on.
  constexpr double zone_reach_mm = 3.01;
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

}  // namespace sheetlab::forming
