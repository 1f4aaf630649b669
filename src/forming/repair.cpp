#include "forming/repair.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

using Frames = std::vector<StrainFrame>;
/// Well above any usable system's noise, and above the step of a PLC band.
constexpr float outlier_strain = 0.015F;

/// A strain history that rises or falls, however steeply, is its own running median. A spike is not.
void drop_spikes(Frames& frames) {
  for (std::size_t k = 2; k + 2 < frames.size(); ++k) {
    std::vector<float>& values = frames[k].major;
    const std::array<const float*, 4> others{frames[k - 2].major.data(), frames[k - 1].major.data(),
                                             frames[k + 1].major.data(), frames[k + 2].major.data()};
    for (std::size_t point = 0; point < values.size(); ++point) {
      int lower = 0;
      int higher = 0;
      for (const float* other : others) {
        lower += static_cast<int>(other[point] < values[point] - outlier_strain);
        higher += static_cast<int>(other[point] > values[point] + outlier_strain);
      }
      values[point] = std::max(lower, higher) > 2 ? lost : values[point];
    }
  }
}

/// At the ends there is no running median, so a point's growth is set against its neighbours'.
void drop_lone_jumps(StrainSequence& sequence, std::size_t frame) {
  cv::Mat1f growth = major_growth(sequence, frame - 1, frame);
  cv::patchNaNs(growth, 0.0);
  cv::Mat1f framed;
  cv::Mat1f typical;
  // The median filter repeats the rim, which would let an outlier there vote twice.
  cv::copyMakeBorder(growth, framed, 1, 1, 1, 1, cv::BORDER_REFLECT_101);
  cv::medianBlur(framed, typical, 3);
  for (int row = 0; row < sequence.rows; ++row) {
    for (int column = 0; column < sequence.columns; ++column) {
      const float expected = typical(row + 1, column + 1);
      if (std::abs(growth(row, column) - expected) > outlier_strain + 2.0F * std::abs(expected)) {
        sequence.frames[frame].major[row * sequence.columns + column] = lost;
      }
    }
  }
}

/// Fills the gaps that open at frame k and close again. The frame before has no gaps.
void bridge_in_time(Frames& frames, std::size_t k, const std::vector<std::size_t>& last_valid) {
  for (std::size_t point = 0; point < last_valid.size(); ++point) {
    if (!std::isnan(frames[k].major[point]) || last_valid[point] < k) {
      continue;
    }
    std::size_t next = k + 1;
    while (next < frames.size() && std::isnan(frames[next].major[point])) {
      ++next;
    }
    if (next < frames.size()) {
      const auto share =
          static_cast<float>((frames[k].time_s - frames[k - 1].time_s) / (frames[next].time_s - frames[k - 1].time_s));
      frames[k].major[point] = std::lerp(frames[k - 1].major[point], frames[next].major[point], share);
      frames[k].minor[point] = std::lerp(frames[k - 1].minor[point], frames[next].minor[point], share);
    }
  }
}

/// Gives each lost point the mean growth of its known neighbours, working inwards from the rim of a hole.
void fill_from_neighbours(const StrainSequence& sequence, const StrainFrame& before, StrainFrame& frame) {
  const auto for_neighbours = [&](int point, const auto& visit) {
    const int column = point % sequence.columns;
    const int row = point / sequence.columns;
    for (int j = std::max(0, row - 1); j <= std::min(sequence.rows - 1, row + 1); ++j) {
      for (int i = std::max(0, column - 1); i <= std::min(sequence.columns - 1, column + 1); ++i) {
        visit(j * sequence.columns + i);
      }
    }
  };
  std::vector<int> queue;
  for (int point = 0; point < std::ssize(frame.major); ++point) {
    if (std::isnan(frame.major[point])) {
      queue.push_back(point);
    }
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const int point = queue[head];
    if (!std::isnan(frame.major[point])) {
      continue;
    }
    cv::Vec3f sums;
    for_neighbours(point, [&](int other) {
      if (!std::isnan(frame.major[other])) {
        sums += cv::Vec3f(frame.major[other] - before.major[other], frame.minor[other] - before.minor[other], 1.0F);
      }
    });
    if (sums[2] > 0.0F) {
      frame.major[point] = before.major[point] + sums[0] / sums[2];
      frame.minor[point] = before.minor[point] + sums[1] / sums[2];
      for_neighbours(point, [&](int other) {
        if (std::isnan(frame.major[other])) {
          queue.push_back(other);
        }
      });
    }
  }
  if (std::isnan(frame.major.front())) {
    frame.major = before.major;
    frame.minor = before.minor;
  }
}

}  // namespace

std::vector<unsigned char> trusted_points(const StrainSequence& sequence, const std::vector<std::size_t>& last_valid,
                                          std::size_t last_frame) {
  std::vector<unsigned char> trusted(last_valid.size());
  for (std::size_t point = 0; point < trusted.size(); ++point) {
    trusted[point] = static_cast<unsigned char>(last_valid[point] + 3 >= last_frame);
  }
  const cv::Mat1b measured = cv::Mat(trusted).reshape(1, sequence.rows);
  // A coarse field cannot spare two points on each side.
  const int side = std::max(sequence.pitch_x_mm, sequence.pitch_y_mm) > 1.0 ? 3 : 5;
  const cv::Mat kernel = sequence.coverage == Coverage::field ? cv::Mat1b::ones(side, side) : cv::Mat1b::ones(5, 1);
  cv::Mat1b inside;
  cv::morphologyEx(measured, inside, cv::MORPH_CLOSE, kernel);
  cv::erode(inside, inside, kernel, {-1, -1}, 1, cv::BORDER_CONSTANT, 0);
  cv::bitwise_and(measured, inside, measured);
  return trusted;
}

void repair_newest_frame(StrainSequence& sequence) {
  Frames& frames = sequence.frames;
  if (frames.size() == 1) {
    const std::vector<float> zeros(frames.front().major.size());
    fill_from_neighbours(sequence, {.major = zeros, .minor = zeros}, frames.front());
    return;
  }
  drop_lone_jumps(sequence, frames.size() - 1);
  fill_from_neighbours(sequence, frames[frames.size() - 2], frames.back());
}

std::vector<unsigned char> repair_lost_points(StrainSequence& sequence) {
  Frames& frames = sequence.frames;
  drop_spikes(frames);
  const std::size_t points = frames.front().major.size();
  std::vector<std::size_t> last_valid(points);
  for (std::size_t k = 0; k < frames.size(); ++k) {
    for (std::size_t point = 0; point < points; ++point) {
      last_valid[point] = std::isnan(frames[k].major[point]) ? last_valid[point] : k;
    }
  }
  const std::vector<float> zeros(points);
  fill_from_neighbours(sequence, {.major = zeros, .minor = zeros}, frames.front());
  for (std::size_t k = 1; k < frames.size(); ++k) {
    if (k < 2 || k + 2 >= frames.size()) {
      drop_lone_jumps(sequence, k);
    }
    // Near the end a neck speeds up too much for a line in time, and later frames may still hold outliers.
    if (k + 4 < frames.size()) {
      bridge_in_time(frames, k, last_valid);
    }
    fill_from_neighbours(sequence, frames[k - 1], frames[k]);
  }
  return trusted_points(sequence, last_valid, frames.size() - 1);
}

}  // namespace sheetlab::forming
