#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <vector>

namespace sheetlab::indentation {

/// Red, green and blue at even steps of height, from low to high.
using Palette = std::vector<cv::Vec3b>;

[[nodiscard]] std::vector<std::string> palette_names();

/// A name with "_r" at its end is that palette reversed. Throws InputError for an unknown name.
[[nodiscard]] Palette named_palette(const std::string& name);

}  // namespace sheetlab::indentation
