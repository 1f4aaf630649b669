#pragma once

#include "core/random.hpp"
#include "measurement/image.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// How a simulated microscope sees an indent. Its place, the light, the roughness, the focus and each trouble that is
/// switched on are drawn at random.
struct PhotoStyle {
  int columns = 640;
  int rows = 480;
  double pixel_um = 0.0;  ///< 0 lets the indent fill between 30 and 65 % of the shorter side.
  bool grinding_marks = true;
  bool uneven_light = true;
  bool dust = true;
  bool scale_bar = false;
  bool bright_spot = false;  ///< A sharp disc of glare inside the indent.
  bool ring_light = false;   ///< A dark indent with the lamp's sharp, bright ring inside.
  bool dark_field = false;
};

struct RenderedPhoto {
  measurement::Image image;  ///< Grey.
  double pixel_um = 0.0;
  double diameter_px = 0.0;  ///< From photo_diameter_um(); 0 if no wall is steep enough to show.
  double x_px = 0.0;
  double y_px = 0.0;
};

/// What a photo shows as the diameter: where the wall's slope falls to `edge_slope`. 0 if it is nowhere that steep.
[[nodiscard]] double photo_diameter_um(const measurement::Profile& profile, double edge_slope = 0.3);

[[nodiscard]] RenderedPhoto render_photo(const measurement::Profile& profile, Random& random,
                                         const PhotoStyle& style = {});

}  // namespace sheetlab::indentation
