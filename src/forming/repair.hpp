#pragma once

#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// Removes outliers and fills every lost point: linearly over time where it comes back, else from the growth of its
/// neighbours. Returns which points can be trusted: those inside the measured field, two points from its rim.
std::vector<unsigned char> repair_lost_points(measurement::StrainSequence& sequence);

}  // namespace sheetlab::forming
