#include "report/limit_chart.hpp"

#include <algorithm>

#include "core/series.hpp"

namespace sheetlab::report {
using enum Series::Style;

Chart forming_limit_diagram() {
  return {
      .title = "Forming limit diagram", .x_label = "minor true strain", .y_label = "major true strain", .wide = true};
}

void add_limit_curve(Chart& chart, const measurement::LimitCurve& curve, const std::string& label, int colour) {
  chart.series.push_back({label, curve.is_prediction ? dashed : line, colour, curve.minor, curve.major});
  if (!curve.is_prediction) {
    chart.series.push_back({"", points, colour, curve.minor, curve.major});
  }
  if (curve.low.minor.empty() || curve.high.minor.empty()) {
    return;
  }
  // The lower edge ends sooner, so its last path closes the band.
  measurement::StrainPoints low = curve.low;
  low.add(curve.high.minor.front(), curve.high.major.front());
  low.add(curve.high.minor.back(), curve.high.major.back());
  low = in_rising_order(low);
  const measurement::StrainPoints high = in_rising_order(curve.high);
  Series interval{.label = "from the flow curve's interval", .style = band, .colour = colour, .x = low.minor};
  interval.x.insert(interval.x.end(), high.minor.begin(), high.minor.end());
  std::ranges::sort(interval.x);
  for (const double minor : interval.x) {
    interval.y.push_back(interpolate(low.minor, low.major, minor));
    interval.y_high.push_back(interpolate(high.minor, high.major, minor));
  }
  chart.series.push_back(std::move(interval));
}

}  // namespace sheetlab::report
