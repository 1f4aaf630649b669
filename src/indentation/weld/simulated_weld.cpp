#include "indentation/weld/simulated_weld.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/training/virtual_lab.hpp"

namespace sheetlab::indentation::weld {
namespace {

// Base and weld metals are those of Javaheri et al. (2020), Table 4. The heat-affected zones are assumed.
WeldPlan laser_weld() {
  WeldPlan plan{.laws = {{{850, 175, 437, 96}, {960, 175, 440, 96}, {500, 600, 380, 40}, {630, 1100, 390, 72}}},
                .borders = {{{0.65, 0.0}, {1.3, 0.0}, {2.2, 0.0}}},
                .blurs_mm = {0.06, 0.08, 0.15},
                .pitch_mm = 0.15};
  // Five staggered rows keep the indents three diameters apart.
  for (int i = 0; i < 60; ++i) {
    plan.points.push_back({plan.pitch_mm * (i - 29.5), 0.8 * (i % 5)});
  }
  return plan;
}

WeldPlan spot_weld() {
  WeldPlan plan{.laws = {{{867, 65, 420, 110}, {980, 65, 425, 110}, {325, 620, 240, 22}, {360, 710, 268, 22}}},
                .borders = {{{3.2, 1.3}, {4.5, 2.3}, {5.9, 3.6}}},
                .blurs_mm = {0.08, 0.1, 0.2},
                .pitch_mm = 1.0};
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 21; ++column) {
      plan.points.push_back({plan.pitch_mm * (column - 10.25 + 0.5 * (row % 2)), 0.9 * (row - 1.5)});
    }
  }
  return plan;
}

/// How far a point lies outside a border. A spot weld's are superellipses, which the zone finder does not know.
double outside_mm(const WeldPlan& plan, int border, const Point& point) {
  constexpr double power = 2.5;
  const Point& half = plan.borders.at(border);
  const double along_mm = std::abs(point.x_mm - plan.centre.x_mm);
  if (!plan.is_spot()) {
    return along_mm - half.x_mm;
  }
  const double across_mm = std::abs(point.y_mm - plan.centre.y_mm);
  const double size =
      std::pow(std::pow(along_mm / half.x_mm, power) + std::pow(across_mm / half.y_mm, power), 1.0 / power);
  return size > 0.0 ? std::hypot(along_mm, across_mm) * (1.0 - 1.0 / size) : -half.y_mm;
}

}  // namespace

int WeldPlan::zone_at(const Point& point) const {
  int zone = 0;
  while (zone < std::ssize(borders) && outside_mm(*this, zone, point) > 0.0) {
    ++zone;
  }
  return zone;
}

material::Voce WeldPlan::draw_law(const Point& point, Random& random) const {
  using material::Voce;
  Voce law = laws[0];
  for (int k = 0; k < std::ssize(borders); ++k) {
    const double share = 0.5 * std::erfc(-outside_mm(*this, k, point) / (std::numbers::sqrt2 * blurs_mm.at(k)));
    for (const auto member : {&Voce::sigma0_mpa, &Voce::r0_mpa, &Voce::r_inf_mpa, &Voce::b}) {
      law.*member += share * (laws.at(k + 1).*member - law.*member);
    }
  }
  const double level = std::exp(random.normal(0.0, scatter));
  return {level * law.sigma0_mpa, level * law.r0_mpa, level * law.r_inf_mpa, law.b};
}

WeldPlan plan_weld(std::string_view name, std::uint64_t seed) {
  if (name != "laser" && name != "spot") {
    throw InputError({.problem = fmt::format("the weld '{}' is unknown", name), .cure = "use laser or spot"});
  }
  WeldPlan plan = name == "laser" ? laser_weld() : spot_weld();
  Random random(seed);
  plan.centre = {random.uniform(-0.5, 0.5), plan.is_spot() ? random.uniform(-0.1, 0.1) : 0.0};
  Point planned;
  Point drawn;
  for (Point& border : plan.borders) {
    const double stretch = random.uniform(0.85, 1.15);
    drawn = {drawn.x_mm + stretch * (border.x_mm - planned.x_mm), drawn.y_mm + stretch * (border.y_mm - planned.y_mm)};
    planned = std::exchange(border, drawn);
  }
  return plan;
}

std::vector<SimulatedIndent> indent_weld(const WeldPlan& plan, const measurement::Rig& rig, std::uint64_t seed) {
  const double compliance = rig.compliance_nm_per_n.at(Random(seed, 1).uniform());
  std::vector<SimulatedIndent> indents(plan.points.size());
  Progress progress("simulating indents", indents.size());
  parallel_for(indents.size(), [&](std::size_t i) {
    Random random(seed, 2 + i);
    const material::Voce law = plan.draw_law(plan.points[i], random);
    const fem::IndentSummary run = solve_or_refuse(job_for(rig, law));
    indents[i] = {law, measure_curve(run, {.compliance_nm_per_n = {compliance, compliance}}, random)};
    progress.advance();
  });
  return indents;
}

}  // namespace sheetlab::indentation::weld
