#pragma once

#include <string>
#include <vector>

#include "measurement/height_map.hpp"
#include "measurement/image.hpp"

namespace sheetlab::indentation {

struct ColourScale {
  double low_um = 0.0;  ///< The height at the bottom (or left) end of the colour bar.
  double high_um = 0.0;
  double pixel_um = 0.0;
  std::string palette;  ///< Empty takes the image's own colour bar, or else the known palette that fits best.
};

struct ColourMapReading {
  measurement::HeightMap map;  ///< Without margins and bar. A pixel of any other colour is a lost point.
  std::string palette;         ///< Its name, or "colour bar".
  std::vector<std::string> warnings;
};

/// Turns a false-colour image back into heights. Throws InputError for a senseless scale, and Refusal if the colours
/// fit no palette, as after shading.
[[nodiscard]] ColourMapReading heights_of(const measurement::Image& image, const ColourScale& scale);

}  // namespace sheetlab::indentation
