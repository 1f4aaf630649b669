#pragma once

#include "measurement/image.hpp"

namespace sheetlab::indentation {

struct PhotoIndent {
  double x_px = 0.0;  ///< The centre; 0 is the middle of the first pixel.
  double y_px = 0.0;
  double diameter_px = 0.0;  ///< The mean over all directions.
  /// The standard deviation from the edge's scatter and blur. Which slope the objective shows as the edge, and the
  /// pixel size, are not in it.
  double uncertainty_px = 0.0;
  double ovality = 0.0;    ///< The longest less the shortest diameter, over the mean.
  bool is_bright = false;  ///< As under dark-field light.
};

/// Measures the outer edge of the indent's dark zone (its bright zone under dark-field light), at half contrast.
/// Throws Refusal if there is no indent, if the border cuts it, or if there are several.
[[nodiscard]] PhotoIndent measure_indent(const measurement::Image& image);

}  // namespace sheetlab::indentation
