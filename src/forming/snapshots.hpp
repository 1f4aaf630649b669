#pragma once

#include "forming/specimen.hpp"

namespace sheetlab::forming {

/// What a report shows of a field: its major strain in about ten frames that crowd towards the end, `stage` among
/// them, on a coarser grid. The first point stays in place, and those that are not trusted are NaN.
[[nodiscard]] measurement::StrainSequence take_snapshots(const Specimen& specimen, long stage, int most_points_a_side);

/// 90, and fewer in a large campaign, so that all its snapshots take no more room than those of 30 specimens.
[[nodiscard]] int snapshot_points_a_side(std::size_t specimens);

}  // namespace sheetlab::forming
