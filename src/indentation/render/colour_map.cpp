#include "indentation/render/colour_map.hpp"

#include <algorithm>
#include <cmath>

#include "indentation/photo/pixels.hpp"
#include "indentation/surface/palettes.hpp"

namespace sheetlab::indentation {

measurement::Image render_colour_map(const measurement::HeightMap& map, double low_um, double high_um,
                                     const std::string& palette, bool with_bar) {
  const Palette colours = named_palette(palette);
  const auto colour_at = [&](double share) {
    return colours[std::lround(std::clamp(share, 0.0, 1.0) * static_cast<double>(colours.size() - 1))];
  };
  cv::Mat3b pixels(map.rows, map.columns);
  std::ranges::transform(map.height_um, pixels.begin(), [&](float height_um) {
    return std::isnan(height_um) ? cv::Vec3b() : colour_at((height_um - low_um) / (high_um - low_um));
  });
  if (with_bar) {
    constexpr int margin = 12;
    cv::copyMakeBorder(pixels, pixels, margin, margin, margin, 3 * margin, cv::BORDER_CONSTANT, cv::Scalar::all(255));
    for (int row = 0; row < map.rows; ++row) {
      pixels(cv::Rect(map.columns + 2 * margin, margin + row, margin, 1)) = colour_at(1.0 - row / (map.rows - 1.0));
    }
  }
  measurement::Image image = image_of(pixels);
  image.source = map.source;
  return image;
}

}  // namespace sheetlab::indentation
