#pragma once

#include "io/flow_curve_file.hpp"
#include "io/json.hpp"
#include "measurement/limit_curve.hpp"

namespace sheetlab::report {

/// Several flow curves and forming limit curves, side by side.
struct Comparison {
  std::vector<io::StoredFlow> flows;
  std::vector<std::pair<std::string, measurement::LimitCurve>> limits;
  std::vector<std::string> warnings;
};

[[nodiscard]] Json comparison_json(const Comparison& comparison);
[[nodiscard]] std::string comparison_summary(const Comparison& comparison);
[[nodiscard]] std::string comparison_html(const Comparison& comparison);

}  // namespace sheetlab::report
