#include "forming/onset.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::forming {
namespace {

double log_odds(double probability) {
  const double bounded = std::clamp(probability, 1e-6, 1.0 - 1e-6);
  return std::log(bounded / (1.0 - bounded));
}

}  // namespace

Limit limit_at(const Specimen& specimen, double frame) {
  const std::size_t before = std::min(static_cast<std::size_t>(frame), specimen.last_frame() - 1);
  const double share = std::min(frame - static_cast<double>(before), 1.0);
  const StrainPoint from = strain_at(specimen.sequence, specimen.neck, before);
  const StrainPoint to = strain_at(specimen.sequence, specimen.neck, before + 1);
  return {specimen.sequence.frames[share > 0.5 ? before + 1 : before].stage, std::lerp(from.major, to.major, share),
          std::lerp(from.minor, to.minor, share)};
}

std::optional<double> onset_place(const std::vector<double>& values, double level) {
  const auto first = first_lasting(values, level);
  if (!first || *first == 0) {
    return first;
  }
  return static_cast<double>(*first) + 0.5 - (values[*first] - level) / (values[*first] - values[*first - 1]);
}

Finding limits_by_probability(const Specimen& specimen, const std::vector<double>& necked) {
  std::vector<double> odds(necked.size());
  std::ranges::transform(necked, odds.begin(), log_odds);
  const auto onset = onset_place(odds, 0.0);
  if (!onset) {
    return {.reason = "no neck: the necking probability ends below 50 %"};
  }
  if (*onset < 2.5) {
    return {.reason = "the sheet is necking from the first stages on, so the onset was not recorded"};
  }
  Finding finding{.limit = limit_at(specimen, *onset)};
  for (std::size_t level = 0; level < necking_levels.size(); ++level) {
    if (const auto place = onset_place(odds, log_odds(necking_levels[level]))) {
      finding.levels[level] = limit_at(specimen, *place);
    }
  }
  return finding;
}

}  // namespace sheetlab::forming
