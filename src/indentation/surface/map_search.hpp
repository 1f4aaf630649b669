#pragma once

#include "measurement/height_map.hpp"

namespace sheetlab::indentation {

/// Where an indent lies in a height map, from the map's first point, and how the surface under it is tilted.
struct MapPose {
  double x_um = 0.0;
  double y_um = 0.0;
  double tilt_x = 0.0;
  double tilt_y = 0.0;
  double radius_um = 0.0;  ///< Roughly.
  double depth_um = 0.0;   ///< Likewise.
};

/// A first pose from a coarse copy of the map. Throws Refusal unless it finds one whole indent.
[[nodiscard]] MapPose find_indent(const measurement::HeightMap& map);

}  // namespace sheetlab::indentation
