#include "indentation/weld/layout.hpp"

#include <algorithm>
#include <numbers>

#include "core/series.hpp"

namespace sheetlab::indentation::weld {
namespace {

constexpr double right_angle = 0.5 * std::numbers::pi;

/// Places go by x where the angle is nearer to x, else by y, so that they read like the table's own positions.
Layout seam(const Box& box, double angle_rad, bool may_turn) {
  angle_rad += angle_rad < -0.5 * right_angle ? std::numbers::pi : 0.0;
  const Point centre{0.5 * (box.low.x_mm + box.high.x_mm), 0.5 * (box.low.y_mm + box.high.y_mm)};
  return {.centre = centre,
          .angle_rad = angle_rad,
          .offset_mm = angle_rad < 0.5 * right_angle ? centre.x_mm : centre.y_mm,
          .may_turn = may_turn};
}

Layout along_the_points(const std::vector<Point>& points) {
  const auto farthest_from = [&](const Point& start) {
    return std::ranges::max(points, {}, [&](const Point& point) { return distance_mm(start, point); });
  };
  const Point first = farthest_from(points.front());
  const Point last = farthest_from(first);
  const double rise_mm = last.y_mm - first.y_mm;
  return seam(box_around(points), rise_mm == 0.0 ? 0.0 : std::atan(rise_mm / (last.x_mm - first.x_mm)), false);
}

std::vector<Layout> spots(const Box& box, Layout::Shape shape) {
  const double width_mm = box.high.x_mm - box.low.x_mm;
  const double height_mm = box.high.y_mm - box.low.y_mm;
  const bool is_wide = width_mm >= height_mm;
  std::vector<Layout> all;
  for (const double x_mm : linspace(box.low.x_mm, box.high.x_mm, is_wide ? 31 : 7)) {
    for (const double y_mm : linspace(box.low.y_mm, box.high.y_mm, is_wide ? 7 : 31)) {
      for (const double straight_share : {0.0, 0.06, 0.14}) {
        for (const double flatness : {0.6, 1.0, 1.6}) {
          all.push_back({.shape = shape,
                         .centre = {x_mm, y_mm},
                         .angle_rad = is_wide ? 0.0 : right_angle,
                         .straight_mm = straight_share * std::max(width_mm, height_mm),
                         .flatness = flatness});
        }
      }
    }
  }
  return all;
}

}  // namespace

Box box_around(const std::vector<Point>& points) {
  const auto [left, right] = std::ranges::minmax(points, {}, &Point::x_mm);
  const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y_mm);
  return {{left.x_mm, bottom.y_mm}, {right.x_mm, top.y_mm}};
}

std::vector<double> Layout::places_mm(const std::vector<Point>& points) const {
  const double cosine = std::cos(angle_rad);
  const double sine = std::sin(angle_rad);
  std::vector<double> places(points.size());
  std::ranges::transform(points, places.begin(), [&](const Point& point) {
    const double along_mm = cosine * (point.x_mm - centre.x_mm) + sine * (point.y_mm - centre.y_mm);
    if (shape == Shape::seam) {
      return offset_mm + along_mm;
    }
    const double across_mm = flatness * (cosine * (point.y_mm - centre.y_mm) - sine * (point.x_mm - centre.x_mm));
    const double beyond_mm = std::max(std::abs(along_mm) - straight_mm, 0.0);
    const double ring_mm = straight_mm + std::sqrt(beyond_mm * beyond_mm + across_mm * across_mm);
    return shape == Shape::two_sheets ? std::copysign(ring_mm, across_mm) : ring_mm;
  });
  return places;
}

std::vector<learn::Parameter> Layout::parameters(double size_mm) const {
  const auto around = [](double value, double reach) { return learn::Parameter{value, value - reach, value + reach}; };
  if (shape == Shape::seam) {
    return may_turn ? std::vector{around(angle_rad, 0.3)} : std::vector<learn::Parameter>{};
  }
  return {around(centre.x_mm, 0.2 * size_mm),
          around(centre.y_mm, 0.2 * size_mm),
          {straight_mm, 0.0, size_mm},
          {flatness, 0.2, 5.0}};
}

void Layout::set(const double* values) {
  if (shape != Shape::seam) {
    centre = {values[0], values[1]};
    straight_mm = values[2];
    flatness = values[3];
  } else if (may_turn) {
    angle_rad = values[0];
  }
}

bool is_one_line(const std::vector<Point>& points) {
  const auto extent_mm = [&](const Layout& layout) {
    const auto [low, high] = std::ranges::minmax(layout.places_mm(points));
    return high - low;
  };
  const Layout along = along_the_points(points);
  Layout across = along;
  across.angle_rad += right_angle;
  return extent_mm(across) <= 0.02 * extent_mm(along);
}

std::vector<std::vector<Layout>> layout_families(const std::vector<Point>& points) {
  const Box box = box_around(points);
  if (is_one_line(points)) {
    // A stage that wanders a little still runs along an axis.
    const double angle_rad = along_the_points(points).angle_rad;
    const double axis_rad = right_angle * std::round(angle_rad / right_angle);
    return {{seam(box, std::abs(angle_rad - axis_rad) < 0.03 ? axis_rad : angle_rad, false)}};
  }
  std::vector<Layout> slanted;
  for (const double angle_rad : linspace(-right_angle, right_angle, 91)) {
    slanted.push_back(seam(box, angle_rad, true));
  }
  return {{seam(box, 0.0, false)},
          {seam(box, right_angle, false)},
          slanted,
          spots(box, Layout::Shape::spot),
          spots(box, Layout::Shape::two_sheets)};
}

}  // namespace sheetlab::indentation::weld
