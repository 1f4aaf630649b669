#include "forming/neck.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/series.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

constexpr double band_reach_mm = 6.0;
constexpr double growing_share = 0.4;
constexpr double highest_ratio = 1000.0;

/// The long axis of the fast region around the peak.
double band_angle(const StrainSequence& sequence, const cv::Mat1f& growth, cv::Point peak, double background) {
  const double floor = background + 0.3 * (growth(peak) - background);
  double along_minus_across = 0.0;
  double twice_mixed = 0.0;
  for (int row = 0; row < sequence.rows; ++row) {
    for (int column = 0; column < sequence.columns; ++column) {
      const double x = (column - peak.x) * sequence.pitch_x_mm;
      const double y = (row - peak.y) * sequence.pitch_y_mm;
      if (x * x + y * y <= band_reach_mm * band_reach_mm) {
        const double weight = std::max(0.0, growth(row, column) - floor);
        along_minus_across += weight * (x * x - y * y);
        twice_mixed += weight * 2.0 * x * y;
      }
    }
  }
  return std::atan2(twice_mixed, along_minus_across) / 2.0;
}

}  // namespace

Neck locate_neck(const StrainSequence& sequence, std::size_t span, const std::vector<unsigned char>& trusted) {
  const std::size_t last = sequence.frames.size() - 1;
  const auto smoothed = [&](const cv::Mat1f& field) {
    cv::Mat1f smooth;
    cv::GaussianBlur(field, smooth, {sequence.coverage == Coverage::field ? 3 : 1, 3}, 0.6);
    return smooth;
  };
  const cv::Mat1f growth = smoothed(major_growth(sequence, last - std::min(span, last), last));
  const cv::Mat1b mask =
      trusted.empty() ? cv::Mat1b(growth.size(), 1) : cv::Mat1b(cv::Mat(trusted).reshape(1, sequence.rows));
  double fastest = 0.0;
  cv::minMaxLoc(growth, nullptr, &fastest, nullptr, nullptr, mask);
  // The very fastest point is mostly the tip of a band that spreads, and started late.
  cv::Point peak;
  cv::minMaxLoc(smoothed(as_image(sequence, sequence.frames[last].major)), nullptr, nullptr, nullptr, &peak,
                mask & (growth >= std::min(growing_share * fastest, fastest)));
  if (sequence.coverage != Coverage::field) {
    return {peak.x, peak.y};
  }
  return {peak.x, peak.y, band_angle(sequence, growth, peak, median(values_under(growth, mask)))};
}

StrainPoint strain_at(const StrainSequence& sequence, const Neck& neck, std::size_t frame) {
  const int point = neck.row * sequence.columns + neck.column;
  return {sequence.frames[frame].major[point], sequence.frames[frame].minor[point]};
}

double rate_ratio(const StrainSequence& sequence, const Neck& neck, std::size_t from, std::size_t to) {
  const auto growth_at = [&](const cv::Point2d& place) {
    std::array<cv::Matx<float, 1, 1>, 2> ends;
    cv::getRectSubPix(as_image(sequence, sequence.frames[from].major), {1, 1}, place, ends[0]);
    cv::getRectSubPix(as_image(sequence, sequence.frames[to].major), {1, 1}, place, ends[1]);
    return ends[1](0) - ends[0](0);
  };
  const cv::Point2d centre(neck.column, neck.row);
  const cv::Point2d offset(-std::sin(neck.angle_rad) * side_distance_mm / sequence.pitch_x_mm,
                           std::cos(neck.angle_rad) * side_distance_mm / sequence.pitch_y_mm);
  std::vector<double> sides;
  for (const cv::Point2d& side : {centre + offset, centre - offset}) {
    if (cv::Rect2d(-0.25, -0.25, sequence.columns - 0.5, sequence.rows - 0.5).contains(side)) {
      sides.push_back(growth_at(side));
    }
  }
  const double own = strain_at(sequence, neck, to).major - strain_at(sequence, neck, from).major;
  return sides.empty() || own <= 0.0 ? 0.0 : own / std::max(mean(sides), own / highest_ratio);
}

std::optional<std::size_t> first_lasting(const std::vector<double>& values, double level) {
  std::size_t first = values.size();
  while (first > 0 && values[first - 1] >= level) {
    --first;
  }
  return first < values.size() ? std::optional(first) : std::nullopt;
}

}  // namespace sheetlab::forming
