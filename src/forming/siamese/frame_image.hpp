#pragma once

#include <opencv2/core.hpp>
#include <span>

#include "forming/specimen.hpp"
#include "learn/conv_network.hpp"

namespace sheetlab::forming {

/// The growth of major strain, minor strain and thinning.
constexpr learn::ImageShape frame_image_shape{72, 72, 3};
constexpr double frame_image_pitch_mm = 0.45;

/// How a frame is cropped. The default has the neck in the centre, along the rows.
struct View {
  double shift_x = 0.0;  ///< In pixels.
  double shift_y = 0.0;
  double turn_rad = 0.0;
  bool flip_x = false;
  bool flip_y = false;

  /// The augmentation of Jaremenko et al. (2019): flips, shifts up to 5 pixels and turns up to 15 degrees.
  [[nodiscard]] static View random(Random& random);
};

/// The growth of major and minor strain over a span.
class GrowthField {
 public:
  GrowthField(const measurement::StrainSequence& sequence, FrameSpan span);

  /// Resampled to the image's pitch. Where the image reaches past the field, the rim is repeated.
  [[nodiscard]] cv::Mat2f crop(const Neck& neck, const View& view = {}) const;

 private:
  cv::Mat2f growth_;
  cv::Matx22d points_per_pixel_;
};

/// Adds the thinning, clips at the 0.5 and 99.5 percentiles and standardises. The three channels share one scale,
/// which keeps their ratios.
void standardise(const cv::Mat2f& growth, std::span<float> image);

/// Reverse the order of an image's rows, or of its columns.
void mirror_rows(std::span<float> image);
void mirror_columns(std::span<float> image);

}  // namespace sheetlab::forming
