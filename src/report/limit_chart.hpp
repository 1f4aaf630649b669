#pragma once

#include "measurement/limit_curve.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

/// With its axes, and no series yet.
[[nodiscard]] Chart forming_limit_diagram();

/// The curve, dashed if it is a prediction, and its band if it has one.
void add_limit_curve(Chart& chart, const measurement::LimitCurve& curve, const std::string& label, int colour);

}  // namespace sheetlab::report
