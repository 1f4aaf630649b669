#pragma once

#include <limits>
#include <opencv2/core.hpp>
#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

using measurement::Position;
using measurement::StrainFrame;
using measurement::StrainSequence;
using Coverage = StrainSequence::Coverage;

constexpr float lost = std::numeric_limits<float>::quiet_NaN();

[[nodiscard]] inline double distance_mm(const Position& a, const Position& b) {
  return cv::norm(cv::Vec3f(a.data()) - cv::Vec3f(b.data()));
}

[[nodiscard]] inline StrainFrame lost_frame(const StrainSequence& shape) {
  const std::vector<float> values(static_cast<std::size_t>(shape.columns) * shape.rows, lost);
  return {.major = values, .minor = values, .positions_mm = std::vector(values.size(), Position{lost, lost, lost})};
}

/// A field of the sequence as an image that shares its memory. Only write to it if `values` is yours to change.
[[nodiscard]] inline cv::Mat1f as_image(const StrainSequence& sequence, const std::vector<float>& values) {
  return cv::Mat(values).reshape(1, sequence.rows);
}

/// What the major strain gained from one frame to another.
[[nodiscard]] inline cv::Mat1f major_growth(const StrainSequence& sequence, std::size_t from, std::size_t to) {
  cv::Mat1f growth;
  cv::subtract(as_image(sequence, sequence.frames[to].major), as_image(sequence, sequence.frames[from].major), growth);
  return growth;
}

/// The values under the mask that are not NaN. An empty mask covers all. Neither may be cut out of a larger image.
[[nodiscard]] inline std::vector<double> values_under(const cv::Mat1f& field, const cv::Mat1b& mask) {
  const auto* all = field.ptr<float>();
  std::vector<double> values(field.total());
  std::size_t count = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[count] = all[i];
    count += static_cast<std::size_t>((mask.data == nullptr || mask.data[i] != 0) && !std::isnan(all[i]));
  }
  values.resize(count);
  return values;
}

}  // namespace sheetlab::forming
