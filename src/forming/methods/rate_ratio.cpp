// The definition of the onset, applied to the measured fields as they are.
#include <fmt/core.h>

#include <algorithm>

#include "forming/onset.hpp"

namespace sheetlab::forming {
namespace {

Finding by_rate_ratio(const Specimen& specimen) {
  if (specimen.is_history()) {
    return {.reason = "the rate ratio needs the sheet beside the neck"};
  }
  std::vector<double> logs;
  for (std::size_t frame = 0; frame <= specimen.last_frame(); ++frame) {
    const FrameSpan span = specimen.span_around(frame);
    logs.push_back(std::log(std::clamp(rate_ratio(specimen.sequence, specimen.neck, span.from, span.to), 0.5, 50.0)));
  }
  const auto onset = onset_place(logs, std::log(onset_rate_ratio));
  if (!onset || specimen.final_rate_ratio() < onset_rate_ratio) {
    return {.reason = fmt::format("no neck: the rate ratio does not stay above {:g}", onset_rate_ratio)};
  }
  if (*onset < 2.5) {
    return {.reason = "the rate ratio is high from the first stages on"};
  }
  const auto major_at = [&](double ratio) {
    return limit_at(specimen, onset_place(logs, std::log(ratio)).value_or(specimen.last_frame())).major;
  };
  return {.limit = limit_at(specimen, *onset), .major_range = {{major_at(3.0), major_at(6.0)}}};
}

}  // namespace

std::vector<Finding> rate_ratio_limits(std::span<const Specimen> repeats, const MethodContext& /*context*/) {
  return one_by_one(repeats, by_rate_ratio);
}

}  // namespace sheetlab::forming
