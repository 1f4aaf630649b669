#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/random.hpp"
#include "indentation/weld/naming.hpp"
#include "indentation/weld/step_fit.hpp"
#include "material/hardening.hpp"
#include "measurement/indent.hpp"
#include "measurement/rig.hpp"

/// Welds whose zones are known. Each indent is simulated in a uniform block of its spot's material.
namespace sheetlab::indentation::weld {

/// From the centre outwards.
constexpr std::array simulated_kinds{ZoneKind::weld_metal, ZoneKind::hardened, ZoneKind::softened, ZoneKind::base};

struct WeldPlan {
  std::array<material::Voce, simulated_kinds.size()> laws;
  /// The outer border of each zone but the base metal: its half width, and for a spot weld its half height.
  std::array<Point, 3> borders;
  std::array<double, 3> blurs_mm{};  ///< The standard deviation by which each border is smeared.
  Point centre;
  std::vector<Point> points;
  double pitch_mm = 0.0;
  double scatter = 0.025;  ///< Of the strength from spot to spot.

  [[nodiscard]] bool is_spot() const { return borders[0].y_mm > 0.0; }
  /// An index into `simulated_kinds`.
  [[nodiscard]] int zone_at(const Point& point) const;
  /// With the smooth transitions and the scatter.
  [[nodiscard]] material::Voce draw_law(const Point& point, Random& random) const;
};

/// "laser": 60 staggered indents across a DP1000 laser weld. "spot": 84 over the section of a two-sheet DP600 spot
/// weld. The seed moves the weld and varies its zones' widths. Throws InputError for another name.
[[nodiscard]] WeldPlan plan_weld(std::string_view name, std::uint64_t seed);

struct SimulatedIndent {
  material::Voce law;
  measurement::Curve curve;
};

/// A force-depth curve with a lab's errors for each point. All share one frame compliance.
[[nodiscard]] std::vector<SimulatedIndent> indent_weld(const WeldPlan& plan, const measurement::Rig& rig,
                                                       std::uint64_t seed);

}  // namespace sheetlab::indentation::weld
