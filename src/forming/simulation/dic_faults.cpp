#include "forming/simulation/dic_faults.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "forming/correlated_noise.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

/// A point's place along and across a line through (column, row) at the angle.
cv::Point2d relative_mm(const StrainSequence& sequence, int point, const Neck& line) {
  const int row = point / sequence.columns;
  const double x = (point % sequence.columns - line.column) * sequence.pitch_x_mm;
  const double y = (row - line.row) * sequence.pitch_y_mm;
  const double cos = std::cos(line.angle_rad);
  const double sin = std::sin(line.angle_rad);
  return {x * cos + y * sin, y * cos - x * sin};
}

/// Serrated flow: the strain that the sheet gains evenly arrives in steps, each carried by an oblique band. The bands
/// stop with the sheet around the neck, as the field's median strain is their clock.
void add_plc_bands(StrainSequence& sequence, Random& random) {
  const double step = random.uniform(0.004, 0.012);
  const double spacing_mm = random.uniform(15.0, 40.0);
  const double width_mm = random.uniform(1.5, 4.0);
  const Neck band{.angle_rad = random.uniform(0.45, 0.7) * (random.uniform() < 0.5 ? 1.0 : -1.0) +
                               (random.uniform() < 0.5 ? 0.0 : std::numbers::pi)};
  for (StrainFrame& frame : sequence.frames) {
    std::vector<float> sorted = frame.major;
    std::erase_if(sorted, [](float value) { return std::isnan(value); });
    const auto middle = sorted.begin() + std::ssize(sorted) / 2;
    std::ranges::nth_element(sorted, middle);
    for (int point = 0; point < std::ssize(frame.major) && *middle > step; ++point) {
      const double passages = *middle / step - relative_mm(sequence, point, band).y / spacing_mm;
      const double phase = passages - std::round(passages);
      const auto ahead = static_cast<float>(step * (std::erf(phase * spacing_mm * 2.0 / width_mm) / 2.0 - phase));
      frame.minor[point] += ahead * std::min(0.0F, frame.minor[point] / frame.major[point]);
      frame.major[point] += ahead;
    }
  }
}

/// The noise goes on the strain tensor, which keeps the major strain above the minor.
void add_noise(const StrainSequence& sequence, StrainFrame& frame, double noise, double smoothness, Random& random) {
  const auto draw = [&] { return correlated_noise({sequence.columns, sequence.rows}, smoothness, random); };
  const std::array<cv::Mat1f, 3> parts{draw(), draw(), draw()};
  const auto scale = static_cast<float>(noise / std::numbers::sqrt2);
  for (int point = 0; point < std::ssize(frame.major); ++point) {
    const float centre = (frame.major[point] + frame.minor[point]) / 2.0F + scale * parts[0](point);
    const float half_gap = (frame.major[point] - frame.minor[point]) / 2.0F + scale * parts[1](point);
    const float radius = std::sqrt(half_gap * half_gap + scale * scale * parts[2](point) * parts[2](point));
    frame.major[point] = centre + radius;
    frame.minor[point] = centre - radius;
  }
}

/// Facets that reach over the specimen's edge, and less often those on the rim of the field, are matched wrongly.
void add_edge_outliers(const CleanMeasurement& seen, StrainFrame& frame, Random& random) {
  const StrainSequence& sequence = seen.sequence;
  for (int point = 0; point < std::ssize(frame.major); ++point) {
    const int from_side = std::min(point % sequence.columns, sequence.columns - 1 - point % sequence.columns);
    const int from_end = std::min(point / sequence.columns, sequence.rows - 1 - point / sequence.columns);
    const double chance = seen.sees_free_edges && from_side < 2 ? 0.05 / (1 + 3 * from_side)
                          : std::min(from_side, from_end) == 0  ? 0.005
                                                                : 0.0;
    if (chance > 0.0 && random.uniform() < chance) {
      frame.major[point] += static_cast<float>(random.log_uniform(0.02, 1.0));
      frame.minor[point] -= static_cast<float>(random.log_uniform(0.005, 0.3));
    }
  }
}

/// Flaws of the speckle pattern, which are missing in every frame.
cv::Mat1b pattern_flaws(const StrainSequence& sequence, Random& random) {
  cv::Mat1b flawed = cv::Mat1b::zeros(sequence.rows, sequence.columns);
  const auto below = [&](int count) { return static_cast<int>(random.index(count)); };
  for (std::size_t flaw = 0; flaw < flawed.total() / 1000; ++flaw) {
    flawed(cv::Rect{below(sequence.columns - 2), below(sequence.rows - 2), 1 + below(3), 1 + below(3)}) = 1;
  }
  return flawed;
}

}  // namespace

void add_crack_frames(CleanMeasurement& seen, const Neck& neck, Random& random) {
  StrainSequence& sequence = seen.sequence;
  const StrainFrame before = sequence.frames[sequence.frames.size() - 2];
  const StrainFrame last = sequence.frames.back();
  const double pitch_mm = sequence.pitch_x_mm;
  const double first_reach_mm = random.uniform(4.0, 12.0) * pitch_mm;
  const int count = 1 + static_cast<int>(random.index(3));
  for (int step = 1; step <= count; ++step) {
    StrainFrame frame = last;
    frame.stage += step;
    frame.time_s += step * (last.time_s - before.time_s);
    for (int point = 0; point < std::ssize(frame.major); ++point) {
      const cv::Point2d place = relative_mm(sequence, point, neck);
      const double past_tip_mm = std::max(0.0, std::abs(place.x) - first_reach_mm * step * step);
      const double distance = std::hypot(past_tip_mm, place.y) / pitch_mm - 0.5 * step;
      frame.major[point] += last.major[point] - before.major[point];
      if (distance < 0.7) {
        frame.major[point] = lost;
      } else if (distance < 2.7) {
        frame.major[point] += static_cast<float>(random.uniform(0.0, 0.15) * step / distance);
      }
    }
    sequence.frames.push_back(std::move(frame));
    seen.positions_mm.push_back(seen.positions_mm.back());
  }
}

std::vector<measurement::DicStage> with_faults(CleanMeasurement seen, const DicOptions& options, Random& random) {
  StrainSequence& sequence = seen.sequence;
  if (options.plc) {
    add_plc_bands(sequence, random);
  }
  const cv::Mat1b flawed = pattern_flaws(sequence, random);
  std::vector<measurement::DicStage> stages;
  for (StrainFrame& frame : sequence.frames) {
    // The first frame is the reference, so its strains are zero by definition.
    if (!stages.empty()) {
      add_noise(sequence, frame, options.noise, options.window / 4.0, random);
      add_edge_outliers(seen, frame, random);
    }
    const std::vector<fem::membrane::Point>& positions = seen.positions_mm[stages.size()];
    measurement::DicStage& stage =
        stages.emplace_back(measurement::DicStage{.stage = frame.stage, .time_s = frame.time_s});
    for (int point = 0; point < std::ssize(frame.major); ++point) {
      if (flawed(point) == 0 && !std::isnan(frame.major[point]) && random.uniform() >= options.lost_share) {
        stage.facets.push_back({point % sequence.columns, point / sequence.columns, positions[point],
                                frame.major[point], frame.minor[point]});
      }
    }
  }
  return stages;
}

}  // namespace sheetlab::forming
