#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace sheetlab::measurement {

/// Heights on a regular grid.
struct HeightMap {
  std::string source;
  int columns = 0;
  int rows = 0;
  double pitch_x_um = 0.0;
  double pitch_y_um = 0.0;
  /// Scanners add their stage's position to every height. It is kept apart so that single precision suffices.
  double level_um = 0.0;
  std::vector<float> height_um;  ///< Above `level_um`; x runs fastest; NaN where the scanner saw nothing.
  double step_um = 0.0;          ///< The heights' rounding where that is coarse, as in a false-colour image.

  [[nodiscard]] float at(int column, int row) const {
    return height_um[static_cast<std::size_t>(row) * columns + column];
  }
  [[nodiscard]] std::size_t count_invalid() const;
  /// About the mean of the valid points, with no levelling.
  [[nodiscard]] double rms_um() const;
};

}  // namespace sheetlab::measurement
