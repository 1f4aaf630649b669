// How often the zone finder is right on strengths drawn from simulated welds, without solver or estimator.
// Usage: weld_zones [WELDS [FIRST_SEED]]
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <string>

#include "indentation/weld/zone_score.hpp"
#include "indentation/weld/zoning.hpp"

namespace {
using namespace sheetlab;
using namespace sheetlab::indentation::weld;

struct Case {
  const char* weld;
  const char* label;
  std::function<void(WeldPlan&)> change;
};

void set_peak(WeldPlan& plan, double share) {
  plan.laws[1] = plan.laws[0];
  plan.laws[1].sigma0_mpa += share * plan.laws[0].stress_mpa(0.08);
}

void run_case(const Case& one, int welds, int first_seed) {
  int passed = 0;
  int merged = 0;
  int uniform = 0;
  int unnamed = 0;
  for (int seed = first_seed; seed < first_seed + welds; ++seed) {
    WeldPlan plan = plan_weld(one.weld, seed);
    one.change(plan);
    const Zoning zoning = find_zones(draw_strengths(plan, seed));
    const auto has = [&](ZoneKind kind) { return std::ranges::count(zoning.naming.kinds, kind) > 0; };
    passed += static_cast<int>(score_zones(plan, kinds_at(zoning, plan.points)).passes());
    merged += static_cast<int>(has(ZoneKind::weld_or_haz));
    (zoning.naming.reading == Naming::Reading::uniform ? uniform : unnamed) += static_cast<int>(has(ZoneKind::unnamed));
  }
  fmt::print("| {} | {} | {} | {} | {} | {} | {} |\n", one.weld, one.label, passed, merged, unnamed, uniform,
             welds - passed - merged - unnamed - uniform);
}

}  // namespace

int main(int argc, char** argv) {
  const int welds = argc > 1 ? std::atoi(argv[1]) : 100;
  const int first_seed = argc > 2 ? std::atoi(argv[2]) : 1001;
  const auto no_weld = [](WeldPlan& plan) { plan.laws.fill(plan.laws.back()); };
  const std::vector<Case> cases{{"laser", "2 % scatter", [](WeldPlan& plan) { plan.scatter = 0.02; }},
                                {"laser", "2.5 % scatter", [](WeldPlan& /*plan*/) {}},
                                {"laser", "3 % scatter", [](WeldPlan& plan) { plan.scatter = 0.03; }},
                                {"laser", "hardened HAZ 5 % above weld", [](WeldPlan& plan) { set_peak(plan, 0.05); }},
                                {"laser", "hardened HAZ like weld", [](WeldPlan& plan) { set_peak(plan, 0.0); }},
                                {"laser", "no weld", no_weld},
                                {"spot", "2.5 % scatter", [](WeldPlan& /*plan*/) {}},
                                {"spot", "no weld", no_weld}};
  fmt::print("Zones found in {} simulated welds a row\n", welds);
  fmt::print("| weld | case | all right | says weld metal or HAZ | unnamed | says no weld | other |\n");
  fmt::print("|---|---|---|---|---|---|---|\n");
  for (const Case& one : cases) {
    run_case(one, welds, first_seed);
  }
}
