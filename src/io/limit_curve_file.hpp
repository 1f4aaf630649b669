#pragma once

#include "io/files.hpp"
#include "measurement/limit_curve.hpp"

namespace sheetlab::io {

/// From a result of `flc` or `predict-flc`, or a table of true minor and major strain. `method` names one of a
/// result's curves, or is "recommended". Throws InputError.
[[nodiscard]] measurement::LimitCurve read_limit_curve(const File& file, const std::string& method = "recommended");
/// The same for a curve that points are to be judged by. Throws Refusal if it is a single point.
[[nodiscard]] measurement::LimitCurve read_whole_limit_curve(const File& file, const std::string& method);

}  // namespace sheetlab::io
