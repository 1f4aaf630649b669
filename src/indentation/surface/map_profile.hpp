#pragma once

#include "measurement/height_map.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// The mean around the indent's axis, without spikes, in rings 1/80 of its radius wide (wider where points are few)
/// and out to at most 8 radii. It is levelled as levelled() says. The noise is that of independent points: waviness
/// does not average out, and is not in it.
/// Throws Refusal unless the map holds one whole, round indent with some surface around it.
[[nodiscard]] measurement::Profile profile_of(const measurement::HeightMap& map);

}  // namespace sheetlab::indentation
