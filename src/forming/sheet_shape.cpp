#include "forming/sheet_shape.hpp"

#include <cmath>

namespace sheetlab::forming {
using measurement::Position;

SheetPlane SheetPlane::through(std::span<const Position> positions_mm) {
  cv::Vec3d sum;
  cv::Matx33d squares;
  double count = 0.0;
  for (const auto& [x, y, z] : positions_mm) {
    if (const cv::Vec3d point(x, y, z); !std::isnan(x)) {
      sum += point;
      squares += point * point.t();
      ++count;
    }
  }
  const cv::Vec3d centre = sum / std::max(count, 1.0);
  cv::Vec3d variances;
  cv::Matx33d directions;
  cv::eigen(squares * (1.0 / std::max(count, 1.0)) - centre * centre.t(), variances, directions);
  cv::Vec3d normal(directions(2, 0), directions(2, 1), directions(2, 2));
  normal *= normal[2] < 0.0 ? -1.0 : 1.0;
  const cv::Vec3d wanted = std::abs(normal[0]) < 0.9 ? cv::Vec3d(1, 0, 0) : cv::Vec3d(0, 1, 0);
  const cv::Vec3d first = cv::normalize(wanted - wanted.dot(normal) * normal);
  const cv::Vec3d second = normal.cross(first);
  return {centre,
          {first[0], first[1], first[2], second[0], second[1], second[2], normal[0], normal[1], normal[2]},
          std::sqrt(std::max(variances[2], 0.0) / (variances[0] + variances[1]))};
}

std::optional<cv::Vec3d> dome_centre_mm(std::span<const Position> positions_mm, const SheetPlane& plane) {
  // Written as height = a (x^2 + y^2 + z^2) + b x + c y + d, a sphere may flatten into a plane.
  cv::Matx44d moments;
  cv::Vec4d right;
  const double level = SheetPlane::through(positions_mm).centre_mm.dot(plane.axes.row(2).t()) -
                       plane.centre_mm.dot(plane.axes.row(2).t());
  for (const Position& position : positions_mm) {
    if (const cv::Vec3d point = plane.local_mm(position) - cv::Vec3d(0, 0, level); !std::isnan(position[0])) {
      const cv::Vec4d terms(point.dot(point), point[0], point[1], 1.0);
      moments += terms * terms.t();
      right += point[2] * terms;
    }
  }
  const cv::Vec4d fit = moments.solve(right, cv::DECOMP_LU);
  constexpr double largest_radius_mm = 120.0;
  const cv::Vec3d centre = cv::Vec3d(-fit[1], -fit[2], 1.0) / (2.0 * fit[0]);
  return cv::norm(centre) < largest_radius_mm ? std::optional(centre + cv::Vec3d(0, 0, level)) : std::nullopt;
}

}  // namespace sheetlab::forming
