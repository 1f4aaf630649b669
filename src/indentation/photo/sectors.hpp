#pragma once

#include <opencv2/core.hpp>
#include <optional>
#include <vector>

namespace sheetlab::indentation {

struct Circle {
  cv::Point2d centre;
  double radius = 0.0;
};

/// A picture's brightness over the distance from a centre, in each of 72 sectors. Lengths are in pixels.
class Sectors {
 public:
  static constexpr int count = 72;

  Sectors(const cv::Mat1f& picture, cv::Point2d centre, double first_radius, double last_radius, double step);

  [[nodiscard]] static cv::Point2d direction(int sector);

  /// The mean between two radii, as far as they lie within the picture; empty if under one pixel of them does.
  [[nodiscard]] std::optional<double> brightness(int sector, double inner, double outer) const;

  /// (outside - inside) / (outside + inside + floor) over `width` on both sides; positive where the inside is darker.
  /// A ratio is the same under strong and weak light, and the floor keeps noise in the dark from counting.
  [[nodiscard]] std::optional<double> contrast(int sector, double radius, double width) const;

 private:
  double first_radius_;
  double step_;
  std::vector<std::vector<double>> sums_;  ///< Running sums outwards, up to the picture's border.
};

/// Over how many pixels on each side an edge of that radius is judged.
[[nodiscard]] inline double edge_width(double radius) { return std::max(2.0, 0.04 * radius); }

}  // namespace sheetlab::indentation
