#pragma once

#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// Removes outliers and fills every lost point: linearly over time where it comes back, else from the growth of its
/// neighbours. Returns the trusted points.
std::vector<unsigned char> repair_lost_points(measurement::StrainSequence& sequence);

/// The same without later frames; the earlier ones are repaired already.
void repair_newest_frame(measurement::StrainSequence& sequence);

/// Those that were still measured three frames before the last, and lie two points from the rim of the field.
[[nodiscard]] std::vector<unsigned char> trusted_points(const measurement::StrainSequence& sequence,
                                                        const std::vector<std::size_t>& last_valid,
                                                        std::size_t last_frame);

}  // namespace sheetlab::forming
