#pragma once

#include <opencv2/core.hpp>
#include <vector>

namespace sheetlab::indentation {

/// Points towards which many edges face: the likely centres of circles of any radius, dark or bright.
[[nodiscard]] std::vector<cv::Point2d> likely_centres(const cv::Mat1f& picture);

/// Scaled so that its longer side has at most `side` pixels.
[[nodiscard]] cv::Mat1f shrunk(const cv::Mat1f& picture, int side);

/// The same place in a copy of a picture at another size.
[[nodiscard]] cv::Point2d rescaled(cv::Point2d place, const cv::Mat& from, const cv::Mat& to);

}  // namespace sheetlab::indentation
