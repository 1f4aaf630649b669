#pragma once

#include <optional>

#include "indentation/surface/palettes.hpp"

namespace sheetlab::indentation {

struct ColourBar {
  cv::Rect place;
  Palette colours;  ///< From its bottom, or its left end.
};

/// A narrow, upright or lying strip whose colour is the same across it and changes steadily along it.
[[nodiscard]] std::optional<ColourBar> find_colour_bar(const cv::Mat3b& pixels);

}  // namespace sheetlab::indentation
