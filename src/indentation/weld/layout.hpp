#pragma once

#include <cmath>
#include <vector>

#include "learn/least_squares.hpp"

/// Welds: the flow curve at each indent of a traverse or grid, the zones, and each zone's pooled curve.
namespace sheetlab::indentation::weld {

struct Point {
  double x_mm = 0.0;
  double y_mm = 0.0;
};

[[nodiscard]] inline double distance_mm(const Point& a, const Point& b) {
  return std::hypot(a.x_mm - b.x_mm, a.y_mm - b.y_mm);
}

/// The lower left and the upper right corner around some points.
struct Box {
  Point low;
  Point high;
};
[[nodiscard]] Box box_around(const std::vector<Point>& points);

/// How the zones lie in the plane. It gives each point a *place*, which is constant along every border.
struct Layout {
  enum class Shape {
    seam,        ///< Straight bands. The place runs across them.
    spot,        ///< Rings. The place is where a point's ring crosses the long axis.
    two_sheets,  ///< Rings whose halves differ. The place is negative on one side of the long axis.
  };
  Shape shape = Shape::seam;
  Point centre;
  double angle_rad = 0.0;    ///< From x to the direction across a seam, or to a spot's long axis.
  double offset_mm = 0.0;    ///< Seam: the place of the centre.
  bool may_turn = false;     ///< Seam: the angle is fitted.
  double straight_mm = 0.0;  ///< Spot: half the length of a ring's straight part.
  double flatness = 1.0;     ///< Spot: above 1, the rings lie closer together across the long axis than along it.

  [[nodiscard]] std::vector<double> places_mm(const std::vector<Point>& points) const;

  /// What a fit may change, for a specimen of this size.
  [[nodiscard]] std::vector<learn::Parameter> parameters(double size_mm) const;
  /// Takes as many values as parameters() gives.
  void set(const double* values);
};

[[nodiscard]] bool is_one_line(const std::vector<Point>& points);

/// Families of layouts, each a coarse scan of its parameters. Points on one line have a single layout.
[[nodiscard]] std::vector<std::vector<Layout>> layout_families(const std::vector<Point>& points);

}  // namespace sheetlab::indentation::weld
