#pragma once

#include <string>
#include <vector>

#include "measurement/height_map.hpp"
#include "measurement/image.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

struct PhotoIndent;

/// A small square cut-out of a scan or an image, centred on its indent.
struct IndentView {
  enum class Kind { height_map, colour_map, photo };
  static constexpr int side = 240;
  static constexpr double diameters_across = 3.0;

  Kind kind = Kind::photo;
  std::string source;
  double diameter_um = 0.0;
  /// Levelled heights in um, or brightness from 0 to 1, in the source's order of rows. NaN where it shows nothing.
  std::vector<float> values;

  [[nodiscard]] double width_um() const { return diameters_across * diameter_um; }
  /// A square of another width and resolution about the same centre.
  [[nodiscard]] std::vector<float> resampled(double new_width_um, int new_side) const;
};

/// As the option for it is spelled: "colour-map".
[[nodiscard]] std::string name_of(IndentView::Kind kind);

/// `profile` is the map's own.
[[nodiscard]] IndentView view_of(const measurement::HeightMap& map, const measurement::Profile& profile,
                                 IndentView::Kind kind);
[[nodiscard]] IndentView view_of(const measurement::Image& photo, const PhotoIndent& indent, double pixel_um);

/// How far a pixel's middle lies from the centre of a square, along one axis, as a share of the square's width.
[[nodiscard]] constexpr double offset_share(int pixel, int side) { return (pixel + 0.5) / side - 0.5; }

}  // namespace sheetlab::indentation
