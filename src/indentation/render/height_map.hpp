#pragma once

#include "core/random.hpp"
#include "measurement/height_map.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// How a simulated scanner sees an indent. Its place, the tilt, the level and all faults are drawn at random.
struct ScanStyle {
  int columns = 300;
  int rows = 280;
  double pitch_um = 0.0;  ///< 0 makes the map 8 indent radii wide.
  double most_tilt = 0.008;
  double noise_um = 0.1;
  double waviness_um = 0.02;  ///< Standard deviation, at wavelengths near the indent's radius.
  double spike_share = 0.002;
  double hole_share = 0.2;  ///< Of the points on walls steeper than 0.45.
  double anisotropy = 0.0;  ///< The pile-up's height varies by this share, four times around the indent.
};

[[nodiscard]] measurement::HeightMap render_height_map(const measurement::Profile& profile, Random& random,
                                                       const ScanStyle& style = {});

}  // namespace sheetlab::indentation
