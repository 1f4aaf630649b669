#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

using measurement::StrainFrame;
using measurement::StrainSequence;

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

/// The values under the mask that are not NaN.
[[nodiscard]] inline std::vector<double> values_under(const cv::Mat1f& field, const cv::Mat1b& mask) {
  std::vector<double> values;
  for (int i = 0; i < static_cast<int>(field.total()); ++i) {
    if (mask(i) != 0 && !std::isnan(field(i))) {
      values.push_back(field(i));
    }
  }
  return values;
}

}  // namespace sheetlab::forming
