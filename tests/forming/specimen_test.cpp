#include "forming/specimen.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/series.hpp"
#include "forming/correlated_noise.hpp"
#include "forming/crack.hpp"
#include "forming/fields.hpp"
#include "forming/repair.hpp"
#include "forming/siamese/frame_image.hpp"

namespace sheetlab::forming {
namespace {

constexpr Neck drawn_neck{28, 17, 0.5};

/// Even straining, and from frame 20 on a band that strains 6 times as fast.
StrainSequence banded() {
  StrainSequence sequence{50, 40, 0.5, 0.6};
  for (int k = 0; k < 30; ++k) {
    StrainFrame frame{.stage = 2L * k, .time_s = 0.1 * k};
    for (int row = 0; row < sequence.rows; ++row) {
      for (int column = 0; column < sequence.columns; ++column) {
        const double x = (column - drawn_neck.column) * sequence.pitch_x_mm;
        const double y = (row - drawn_neck.row) * sequence.pitch_y_mm;
        const double across = y * std::cos(drawn_neck.angle_rad) - x * std::sin(drawn_neck.angle_rad);
        const double band = std::exp(-across * across / 2.0 - (x * x + y * y) / 200.0);
        frame.major.push_back(static_cast<float>(0.004 * (k + 5.0 * std::max(0, k - 20) * band)));
        frame.minor.push_back(-0.001F * static_cast<float>(k));
      }
    }
    sequence.frames.push_back(frame);
  }
  return sequence;
}

void lose(StrainSequence& sequence, const cv::Rect& patch, int first, int last) {
  for (int k = first; k <= last; ++k) {
    as_image(sequence, sequence.frames[k].major)(patch) = lost;
  }
}

TEST(Neck, IsFoundWithItsAngleAndRateRatio) {
  const StrainSequence sequence = banded();
  const Neck neck = locate_neck(sequence, 2);
  EXPECT_EQ(std::pair(neck.column, neck.row), std::pair(drawn_neck.column, drawn_neck.row));
  EXPECT_NEAR(neck.angle_rad, drawn_neck.angle_rad, 0.02);
  EXPECT_NEAR(rate_ratio(sequence, neck, 24, 26), 6.0, 0.01);
  EXPECT_NEAR(rate_ratio(sequence, neck, 4, 6), 1.0, 0.01);
}

TEST(Crack, IsNeitherGlareNorFlakedPaint) {
  StrainSequence sequence = banded();
  lose(sequence, {25, 14, 7, 7}, 22, 22);
  lose(sequence, {3, 30, 6, 6}, 12, 29);
  EXPECT_FALSE(first_crack(sequence));
  lose(sequence, {26, 16, 5, 3}, 28, 29);
  EXPECT_EQ(first_crack(sequence).value().frame, 28U);
}

TEST(Repair, RestoresLostPointsAndOutliers) {
  const StrainSequence clean = banded();
  StrainSequence sequence = clean;
  lose(sequence, {26, 15, 4, 4}, 23, 24);
  lose(sequence, {3, 30, 8, 8}, 0, 29);
  lose(sequence, {40, 3, 1, 1}, 27, 29);
  for (const int frame : {1, 10, 11, 28, 29}) {
    sequence.frames[frame].major[0] += 0.3F;
  }
  const std::vector<unsigned char> trusted = repair_lost_points(sequence);
  for (std::size_t k = 0; k < clean.frames.size(); ++k) {
    EXPECT_TRUE(cv::checkRange(sequence.frames[k].major)) << k;
    EXPECT_LT(cv::norm(sequence.frames[k].major, clean.frames[k].major, cv::NORM_INF), 1e-3) << k;
  }
  EXPECT_EQ(trusted[20 * 50 + 25], 1);
  EXPECT_EQ(trusted[20 * 50 + 1], 0);
  EXPECT_EQ(trusted[33 * 50 + 6], 0);
}

TEST(Specimen, MeasuresItsNoiseAndWidensItsDifferences) {
  StrainSequence sequence = banded();
  Random random(1);
  for (const StrainFrame& frame : sequence.frames) {
    as_image(sequence, frame.major) += 0.002 * correlated_noise({50, 40}, 1.2, random);
  }
  const Specimen noisy = prepare_specimen({sequence});
  EXPECT_NEAR(noisy.noise, 0.002, 0.0002);
  EXPECT_GT(noisy.span_around(10).to, 12U);
  EXPECT_EQ(prepare_specimen({banded()}).span_around(10).to, 11U);
}

TEST(FrameImage, CentresTheNeckAlongTheRowsAtAFixedScale) {
  const cv::Mat2f growth = GrowthField(banded(), {24, 25}).crop(drawn_neck);
  const auto band = [&](int row, int column) { return (growth(row, column)[0] / 0.004 - 1.0) / 5.0; };
  EXPECT_NEAR(band(35, 35), 1.0, 0.07);
  EXPECT_NEAR(band(35, 20), band(36, 51), 0.03);
  EXPECT_NEAR(band(38, 35), std::exp(-std::pow(2.5 * frame_image_pitch_mm, 2) / 2.0), 0.03);
}

TEST(FrameImage, IsClippedAtItsPercentilesAndStandardised) {
  cv::Mat2f growth(72, 72);
  cv::RNG(1).fill(growth, cv::RNG::NORMAL, 0.01, 0.002);
  growth(5, 5) = {3.0F, 0.0F};
  std::vector<float> image(frame_image_shape.size());
  standardise(growth, image);
  const std::vector<double> values(image.begin(), image.end());
  EXPECT_NEAR(mean(values), 0.0, 1e-4);
  EXPECT_NEAR(standard_deviation(values), 1.0, 1e-3);
  EXPECT_EQ(std::ranges::count(image, std::ranges::max(image)), 78);
  EXPECT_EQ(std::ranges::count(image, std::ranges::min(image)), 78);
}

}  // namespace
}  // namespace sheetlab::forming
