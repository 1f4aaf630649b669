#pragma once

#include "forming/specimen.hpp"

namespace sheetlab::forming {

/// What a report shows of a field: its major strain in about ten frames that crowd towards the end, `stage` among
/// them, on at most 90 points a side. The first point stays in place, and those that are not trusted are NaN.
[[nodiscard]] measurement::StrainSequence take_snapshots(const Specimen& specimen, long stage);

}  // namespace sheetlab::forming
