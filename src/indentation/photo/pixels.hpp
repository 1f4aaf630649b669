#pragma once

#include <opencv2/core.hpp>

#include "measurement/image.hpp"

/// Between an Image and OpenCV's matrices.
namespace sheetlab::indentation {

/// From 0 to 1.
[[nodiscard]] cv::Mat1f grey_pixels(const measurement::Image& image);
/// Red, green and blue, in that order.
[[nodiscard]] cv::Mat3b colour_pixels(const measurement::Image& image);
/// From 8-bit grey, or red, green and blue.
[[nodiscard]] measurement::Image image_of(const cv::Mat& pixels);

}  // namespace sheetlab::indentation
