#include "indentation/photo/pixels.hpp"

#include <opencv2/imgproc.hpp>

namespace sheetlab::indentation {
using measurement::Image;
namespace {

constexpr double samples_a_byte = Image::white / 255.0;

cv::Mat with_channels(const Image& image, int channels) {
  cv::Mat stored = cv::Mat(image.samples).reshape(image.channels, image.rows);
  if (image.channels == channels) {
    return stored;
  }
  cv::Mat converted;
  cv::cvtColor(stored, converted, channels == 1 ? cv::COLOR_RGB2GRAY : cv::COLOR_GRAY2RGB);
  return converted;
}

}  // namespace

cv::Mat1f grey_pixels(const Image& image) {
  cv::Mat1f grey;
  with_channels(image, 1).convertTo(grey, CV_32F, 1.0 / Image::white);
  return grey;
}

cv::Mat3b colour_pixels(const Image& image) {
  cv::Mat3b colour;
  with_channels(image, 3).convertTo(colour, CV_8U, 1.0 / samples_a_byte);
  return colour;
}

Image image_of(const cv::Mat& pixels) {
  Image image{.columns = pixels.cols, .rows = pixels.rows, .channels = pixels.channels()};
  pixels.clone().reshape(1, 1).convertTo(image.samples, CV_16U, samples_a_byte);
  return image;
}

}  // namespace sheetlab::indentation
