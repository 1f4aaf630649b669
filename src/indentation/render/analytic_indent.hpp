#pragma once

#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// A spherical cap inside a rim that decays outwards: a known shape on which to check the measuring methods.
struct AnalyticIndent {
  double rim_radius_um = 115.0;
  double rim_slope = 0.7;       ///< Of the cap, just inside the rim.
  double pile_up_share = 0.15;  ///< The rim's height over the cap's depth; negative for sink-in.

  [[nodiscard]] double cap_depth_um() const;
  [[nodiscard]] double height_um(double radius_um) const;
  /// Out to 10 rim radii.
  [[nodiscard]] measurement::Profile profile() const;
};

}  // namespace sheetlab::indentation
