#include "indentation/weld/zone_score.hpp"

#include <algorithm>
#include <set>

namespace sheetlab::indentation::weld {

StrengthField draw_strengths(const WeldPlan& plan, std::uint64_t seed) {
  constexpr double reading_deviation = 0.005;
  StrengthField field{plan.points};
  for (std::size_t i = 0; i < plan.points.size(); ++i) {
    Random random(seed, 2 + i);
    const double stress_mpa = plan.draw_law(plan.points[i], random).stress_mpa(0.08);
    field.strengths.push_back(random.normal(std::log(stress_mpa), reading_deviation));
  }
  return field;
}

ZoneScore score_zones(const WeldPlan& plan, const std::vector<ZoneKind>& found) {
  const auto kind_at = [&](const Point& point) { return simulated_kinds.at(plan.zone_at(point)); };
  ZoneScore score;
  std::set<std::pair<ZoneKind, bool>> present;
  std::set<std::pair<ZoneKind, bool>> hit;
  for (std::size_t i = 0; i < plan.points.size(); ++i) {
    const Point& point = plan.points[i];
    const ZoneKind truth = kind_at(point);
    const std::pair zone{truth, truth != ZoneKind::weld_metal && point.x_mm > plan.centre.x_mm};
    present.insert(zone);
    if (found[i] == truth) {
      hit.insert(zone);
      continue;
    }
    ++score.wrong;
    const auto is_neighbour_there = [&](const Point& other) {
      const double gap_mm = plan.is_spot() ? distance_mm(point, other) : std::abs(point.x_mm - other.x_mm);
      return gap_mm < 1.1 * plan.pitch_mm && kind_at(other) == found[i];
    };
    score.far_off += static_cast<int>(std::ranges::none_of(plan.points, is_neighbour_there));
  }
  score.has_every_zone = hit == present;
  return score;
}

std::vector<ZoneKind> kinds_at(const Zoning& zoning, const std::vector<Point>& points) {
  const Steps& steps = zoning.fit.steps;
  std::vector<ZoneKind> kinds(points.size());
  std::ranges::transform(steps.layout.places_mm(points), kinds.begin(),
                         [&](double place_mm) { return zoning.naming.kinds[steps.band(place_mm)]; });
  return kinds;
}

}  // namespace sheetlab::indentation::weld
