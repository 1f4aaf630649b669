#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <span>

#include "measurement/strain_sequence.hpp"

/// The sheet as a whole. Lost positions are ignored.
namespace sheetlab::forming {

struct SheetPlane {
  cv::Vec3d centre_mm;
  cv::Matx33d axes;    ///< Its rows: two in the plane, the first as near to the file's x as can be, and the normal.
  double bulge = 0.0;  ///< The rms distance from the plane over that from the centre.

  [[nodiscard]] static SheetPlane through(std::span<const measurement::Position> positions_mm);
  [[nodiscard]] cv::Vec3d local_mm(const measurement::Position& position_mm) const {
    return axes * (cv::Vec3d(position_mm[0], position_mm[1], position_mm[2]) - centre_mm);
  }
};

/// The centre of the sphere that the points lie on, in the plane's axes; empty if they form no punch's dome.
[[nodiscard]] std::optional<cv::Vec3d> dome_centre_mm(std::span<const measurement::Position> positions_mm,
                                                      const SheetPlane& plane);

}  // namespace sheetlab::forming
