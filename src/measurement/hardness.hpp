#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "measurement/rig.hpp"

namespace sheetlab::measurement {

/// A Rockwell or Brinell scale. Balls are of tungsten carbide.
struct HardnessScale {
  std::string name;
  TipShape shape = TipShape::sphere;
  Range tip_radius_mm;
  double force_n = 0.0;
  double minor_force_n = 0.0;  ///< 0 for Brinell.
  double full_scale = 0.0;     ///< Rockwell: the number for no lasting depth.
  double step_um = 0.0;        ///< Rockwell: the depth of one unit.

  [[nodiscard]] bool is_rockwell() const { return minor_force_n > 0.0; }
  /// Rockwell: the depth that the main force has added, read under the minor force. Brinell: the indent's diameter.
  [[nodiscard]] double length_um(double number) const;
};

/// "HRC", "HR30N", "HR30TW", "HBW2.5/187.5", in any letter case.
[[nodiscard]] std::optional<HardnessScale> hardness_scale(std::string_view name);

}  // namespace sheetlab::measurement
