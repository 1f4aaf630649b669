#include "forming/crack.hpp"

#include <opencv2/imgproc.hpp>

#include "core/series.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

constexpr int least_points = 6;
constexpr std::size_t later_frames_checked = 5;

cv::Mat1b valid_points(const StrainSequence& sequence, std::size_t frame) {
  const std::vector<float>& major = sequence.frames[frame].major;
  cv::Mat1b valid(sequence.rows, sequence.columns);
  std::transform(major.begin(), major.end(), valid.data, [](float value) { return std::isnan(value) ? 0 : 255; });
  return valid;
}

/// Points along a crack may come back with meaningless strains, but not most of them in most frames.
bool stays_lost(const StrainSequence& sequence, const cv::Mat1b& patch, std::size_t frame) {
  const std::size_t end = std::min(sequence.frames.size(), frame + 1 + later_frames_checked);
  std::size_t returned = 0;
  for (std::size_t later = frame + 1; later < end; ++later) {
    returned += cv::countNonZero(patch & valid_points(sequence, later));
  }
  return 2 * returned <= (end - frame - 1) * cv::countNonZero(patch);
}

bool is_torn(const StrainSequence& sequence, const cv::Mat1b& patch, std::size_t frame) {
  const cv::Mat1f growth = major_growth(sequence, frame - 1, frame);
  cv::Mat1b rim;
  cv::dilate(patch, rim, cv::Mat());
  const std::vector<double> on_rim = values_under(growth, rim);
  const std::vector<double> everywhere = values_under(growth, cv::Mat1b(growth.size(), 1));
  // When the sheet bursts, there is little left to compare.
  if (on_rim.empty() || static_cast<std::size_t>(cv::countNonZero(patch)) > everywhere.size()) {
    return true;
  }
  return median(on_rim) > 2.0 * std::abs(median(everywhere)) + 3.0 * robust_deviation(everywhere);
}

/// Whether the patch itself was racing ahead before it went: DIC may lose a sharp neck with a wide margin.
bool was_necking(const StrainSequence& sequence, const cv::Mat1b& patch, std::size_t frame) {
  if (frame < 3) {
    return false;
  }
  const cv::Mat1f growth = major_growth(sequence, frame - 3, frame - 1);
  const std::vector<double> inside = values_under(growth, patch);
  const std::vector<double> outside = values_under(growth, ~patch);
  return !inside.empty() && !outside.empty() &&
         quantile(inside, 0.75) > 4.0 * std::abs(median(outside)) + 6.0 * robust_deviation(outside);
}

}  // namespace

std::optional<std::size_t> first_crack_frame(const StrainSequence& sequence) {
  cv::Mat1b before = valid_points(sequence, 0);
  for (std::size_t frame = 1; frame < sequence.frames.size(); ++frame) {
    const cv::Mat1b valid = valid_points(sequence, frame);
    cv::Mat1i labels;
    cv::Mat1i statistics;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(before & ~valid, labels, statistics, centres);
    for (int label = 1; label < count; ++label) {
      if (statistics(label, cv::CC_STAT_AREA) < least_points) {
        continue;
      }
      const cv::Mat1b patch = labels == label;
      if (stays_lost(sequence, patch, frame) &&
          (is_torn(sequence, patch, frame) || was_necking(sequence, patch, frame))) {
        return frame;
      }
    }
    before = valid;
  }
  return std::nullopt;
}

}  // namespace sheetlab::forming
