#include "forming/crack.hpp"

#include <opencv2/imgproc.hpp>

#include "core/series.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

constexpr double least_leap = 0.1;
constexpr double great_leap = 0.3;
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
  const std::vector<double> everywhere = values_under(growth, {});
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

/// Whether some band was straining much faster than the rest.
bool had_a_neck(const StrainSequence& sequence, std::size_t frame) {
  const std::vector<double> growths = values_under(major_growth(sequence, frame - 3, frame - 1), {});
  return !growths.empty() && quantile(growths, 0.97) > 3.0 * std::abs(median(growths)) + 0.01;
}

/// The connected patches of the mask that are too large for outliers.
std::vector<cv::Mat1b> patches_of(const StrainSequence& sequence, const cv::Mat1b& mask) {
  const int least_points = sequence.coverage == Coverage::field ? 6 : 2;
  std::vector<cv::Mat1b> patches;
  if (cv::countNonZero(mask) >= least_points) {
    cv::Mat1i labels;
    cv::Mat1i statistics;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(mask, labels, statistics, centres);
    for (int label = 1; label < count; ++label) {
      if (statistics(label, cv::CC_STAT_AREA) >= least_points) {
        patches.emplace_back(labels == label);
      }
    }
  }
  return patches;
}

/// Where the strain grew from frame `from` to `to` by far more than it had before, and than it did elsewhere.
std::vector<cv::Mat1b> leaps(const StrainSequence& sequence, std::size_t from, std::size_t to) {
  if (from < 1 || to >= sequence.frames.size()) {
    return {};
  }
  const auto time_s = [&](std::size_t frame) { return sequence.frames[frame].time_s; };
  const cv::Mat1f growth = major_growth(sequence, from, to);
  if (cv::countNonZero(growth > least_leap) == 0) {
    return {};
  }
  const double steps = std::max((time_s(to) - time_s(from)) / (time_s(from) - time_s(from - 1)), 1.0);
  const cv::Mat1f expected = steps * cv::abs(major_growth(sequence, from - 1, from));
  const double usual = 3.0 * std::abs(median(values_under(growth, {})));
  cv::Mat1b leaped = growth - 4.0 * expected > least_leap + usual;
  // A ductile neck is fast already, and its parting only doubles the pace.
  leaped |= (growth > great_leap + usual) & (growth > 2.0 * expected);
  if (to + 1 < sequence.frames.size()) {
    leaped &= ~(major_growth(sequence, from, to + 1) < growth / 2.0);
  }
  // Outliers line up along a free edge.
  const cv::Rect inside(1, 1, sequence.columns - 2, sequence.rows - 2);
  std::vector<cv::Mat1b> patches = patches_of(sequence, leaped);
  std::erase_if(patches, [&](const cv::Mat1b& patch) {
    return sequence.coverage == Coverage::field && cv::countNonZero(patch(inside)) < 4;
  });
  return patches;
}

}  // namespace

std::optional<Crack> crack_in(const StrainSequence& sequence, std::size_t frame) {
  const cv::Mat1b before = valid_points(sequence, frame - 1);
  const cv::Mat1b gone = before & ~valid_points(sequence, frame);
  if (2 * cv::countNonZero(gone) > cv::countNonZero(before) && frame >= 3 &&
      (had_a_neck(sequence, frame) || !leaps(sequence, frame - 1, frame + 1).empty())) {
    return Crack{frame, gone};
  }
  for (const cv::Mat1b& patch : patches_of(sequence, gone)) {
    if (stays_lost(sequence, patch, frame) &&
        (is_torn(sequence, patch, frame) || was_necking(sequence, patch, frame))) {
      return Crack{frame, patch};
    }
  }
  const std::vector<cv::Mat1b> torn = leaps(sequence, frame - 1, frame);
  return torn.empty() ? std::nullopt : std::optional(Crack{frame, torn.front()});
}

std::optional<Crack> first_crack(const StrainSequence& sequence) {
  for (std::size_t frame = 1; frame < sequence.frames.size(); ++frame) {
    if (auto crack = crack_in(sequence, frame)) {
      return crack;
    }
  }
  return std::nullopt;
}

}  // namespace sheetlab::forming
