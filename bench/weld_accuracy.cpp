// Simulates welds by finite elements, reads them as `sheetlab weld` does, and compares with the truth.
// Usage: weld_accuracy FOLDER [WELDS [FIRST_SEED]]
#include <fmt/core.h>

#include <chrono>
#include <ctime>
#include <nlohmann/json.hpp>

#include "api/simulate_weld.hpp"
#include "api/weld.hpp"
#include "core/series.hpp"
#include "indentation/weld/zone_score.hpp"
#include "material/tensile_properties.hpp"

namespace {
using namespace sheetlab;
using namespace sheetlab::indentation::weld;

std::vector<ZoneKind> kinds_of(const Json& result) {
  std::vector<ZoneKind> kinds;
  for (const Json& indent : result.at("indents")) {
    const auto* kind = std::ranges::find_if(simulated_kinds, [&](ZoneKind one) {
      return indent.at("zone").is_string() && indent.at("zone").get<std::string>().starts_with(name_of(one));
    });
    const bool is_unsure = indent.at("zone").dump().find(name_of(ZoneKind::weld_or_haz)) != std::string::npos;
    kinds.push_back(kind == simulated_kinds.end() || is_unsure ? ZoneKind::unnamed : *kind);
  }
  return kinds;
}

struct Errors {
  std::vector<double> percent;
  int held = 0;

  void add(const Json& estimate, double truth) {
    percent.push_back(100.0 * std::abs(estimate.at("value").get<double>() / truth - 1.0));
    held += static_cast<int>(estimate.at("low") <= truth && truth <= estimate.at("high"));
  }
  void print(const char* name) const {
    fmt::print("pooled {}: mean error {:.1f} %, worst {:.1f} %, interval holds the truth in {} of {}\n", name,
               mean(percent), std::ranges::max(percent), held, percent.size());
  }
};

void run(const std::filesystem::path& folder, const std::string& name, const api::RigRequest& rig, int welds,
         int first_seed) {
  Errors rp02;
  Errors rm;
  fmt::print("| weld | seed | every zone | indents in a wrong zone | of them, beyond one indent | CPU s | wall s |\n");
  fmt::print("|---|---|---|---|---|---|---|\n");
  for (std::uint64_t seed = first_seed; seed < static_cast<std::uint64_t>(first_seed) + welds; ++seed) {
    (void)api::simulate_weld({.common = {seed, folder}, .rig = rig, .weld = name});
    const auto start = std::chrono::steady_clock::now();
    const std::clock_t cpu_start = std::clock();
    const Json result =
        Json::parse(api::weld({.common = {.output = folder}, .rig = rig, .files = {folder / "traverse.csv"}}).json);
    const double cpu_s = static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC;
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;

    const WeldPlan plan = plan_weld(name, seed);
    const ZoneScore score = score_zones(plan, kinds_of(result));
    fmt::print("| {} | {} | {} | {} | {} | {:.1f} | {:.1f} |\n", name, seed, score.has_every_zone ? "yes" : "no",
               score.wrong, score.far_off, cpu_s, wall.count());
    for (const Json& zone : result.at("zones")) {
      const auto* kind = std::ranges::find(simulated_kinds, zone.at("kind").get<std::string>(), key_of);
      if (kind != simulated_kinds.end() && !zone.at("flow").is_null()) {
        const auto truth = material::tensile_properties(plan.laws.at(kind - simulated_kinds.begin()),
                                                        material::Elasticity{}.modulus_mpa);
        rp02.add(zone.at("flow").at("rp02_mpa"), truth.rp02_mpa);
        rm.add(zone.at("flow").at("rm_mpa"), truth.rm_mpa);
      }
    }
  }
  rp02.print("Rp0.2");
  rm.print("Rm");
}

}  // namespace

int main(int argc, char** argv) try {
  const std::filesystem::path folder = argc > 1 ? argv[1] : "welds";
  const int welds = argc > 2 ? std::atoi(argv[2]) : 5;
  const int first_seed = argc > 3 ? std::atoi(argv[3]) : 1001;
  run(folder / "laser", "laser", {"paper"}, welds, first_seed);
  // Softened DP600 is weaker than the paper's prior allows.
  run(folder / "spot", "spot", {.name = "paper", .metal = "steel"}, welds, first_seed);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
