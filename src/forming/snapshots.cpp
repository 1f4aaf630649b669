#include "forming/snapshots.hpp"

#include <algorithm>

#include "forming/fields.hpp"

namespace sheetlab::forming {

int snapshot_points_a_side(std::size_t specimens) {
  return static_cast<int>(90.0 * std::clamp(std::sqrt(30.0 / static_cast<double>(specimens)), 0.1, 1.0));
}

StrainSequence take_snapshots(const Specimen& specimen, long stage, int most_points_a_side) {
  constexpr std::array per_cent_before_the_end{0, 2, 4, 7, 10, 15, 22, 35, 60};
  const StrainSequence& all = specimen.sequence;
  const int stride = 1 + (std::max(all.columns, all.rows) - 1) / most_points_a_side;
  StrainSequence snapshots{(all.columns + stride - 1) / stride, (all.rows + stride - 1) / stride,
                           all.pitch_x_mm * stride, all.pitch_y_mm * stride};
  const std::size_t last = specimen.last_frame();
  for (std::size_t k = 0; k <= last; ++k) {
    const auto is_this = [&](std::size_t per_cent) { return last - last * per_cent / 100 == k; };
    if (all.frames[k].stage != stage && std::ranges::none_of(per_cent_before_the_end, is_this)) {
      continue;
    }
    StrainFrame& frame = snapshots.frames.emplace_back(StrainFrame{all.frames[k].stage, all.frames[k].time_s});
    frame.major.reserve(static_cast<std::size_t>(snapshots.columns) * snapshots.rows);
    for (int row = 0; row < all.rows; row += stride) {
      for (int point = row * all.columns; point < (row + 1) * all.columns; point += stride) {
        frame.major.push_back(specimen.trusted[point] != 0 ? all.frames[k].major[point] : lost);
      }
    }
  }
  return snapshots;
}

}  // namespace sheetlab::forming
