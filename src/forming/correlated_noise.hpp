#pragma once

#include <opencv2/imgproc.hpp>

#include "core/random.hpp"

namespace sheetlab::forming {

/// Noise of unit variance, smooth over about `sigma` points, as overlapping facets make it.
[[nodiscard]] inline cv::Mat1f correlated_noise(cv::Size size, double sigma, Random& random) {
  constexpr int margin = 6;
  cv::Mat1f white(size.height + 2 * margin, size.width + 2 * margin);
  cv::RNG(random.bits()).fill(white, cv::RNG::NORMAL, 0.0, 1.0);
  cv::Mat kernel = cv::getGaussianKernel(2 * margin + 1, sigma, CV_32F);
  kernel /= cv::norm(kernel);
  cv::sepFilter2D(white, white, -1, kernel, kernel);
  return white(cv::Rect({margin, margin}, size)).clone();
}

}  // namespace sheetlab::forming
