#pragma once

#include <string>

#include "measurement/height_map.hpp"
#include "measurement/image.hpp"

namespace sheetlab::indentation {

/// The map in false colour, one pixel a point, with lost points in black. The palette's ends stand for `low_um` and
/// `high_um` above the map's level. A colour bar goes into a white margin on the right.
[[nodiscard]] measurement::Image render_colour_map(const measurement::HeightMap& map, double low_um, double high_um,
                                                   const std::string& palette = "jet", bool with_bar = false);

}  // namespace sheetlab::indentation
