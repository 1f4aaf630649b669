#include "api/simulate_weld.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "indentation/weld/simulated_weld.hpp"
#include "io/csv_writer.hpp"
#include "io/rig_file.hpp"
#include "material/tensile_properties.hpp"
#include "report/page.hpp"

namespace sheetlab::api {
namespace welds = indentation::weld;
namespace {

std::vector<io::File> simulated_files(const welds::WeldPlan& plan, const measurement::Rig& rig, std::uint64_t seed) {
  std::vector<io::File> files;
  std::vector<double> x_mm, y_mm, rp02_mpa, rm_mpa;
  std::vector<std::string> names, zones;
  const auto indents = welds::indent_weld(plan, rig, seed);
  for (std::size_t i = 0; i < indents.size(); ++i) {
    const auto& [law, curve] = indents[i];
    const material::TensileProperties truth = material::tensile_properties(law, rig.elasticity.modulus_mpa);
    x_mm.push_back(plan.points[i].x_mm);
    y_mm.push_back(plan.points[i].y_mm);
    rp02_mpa.push_back(truth.rp02_mpa);
    rm_mpa.push_back(truth.rm_mpa);
    names.push_back(fmt::format("curves/{:02}.csv", i + 1));
    zones.emplace_back(name_of(welds::simulated_kinds.at(plan.zone_at(plan.points[i]))));
    files.push_back(
        {names.back(),
         io::to_csv({{"time [s]", curve.time_s}, {"force [N]", curve.force_n}, {"depth [um]", curve.depth_um}})});
  }
  files.push_back({"traverse.csv", io::to_csv({{"x_mm", x_mm}, {"y_mm", y_mm}, {"file", names}})});
  files.push_back({"truth.csv", io::to_csv({{"x_mm", x_mm},
                                            {"y_mm", y_mm},
                                            {"file", names},
                                            {"zone", zones},
                                            {"Rp0.2 [MPa]", rp02_mpa},
                                            {"Rm [MPa]", rm_mpa}})});
  return files;
}

}  // namespace

Outcome simulate_weld(const SimulateWeldRequest& request) {
  Inputs inputs;
  const measurement::Rig rig = load_rig(request.rig, inputs, false);
  require_range("the scatter in %", request.scatter_percent, 0.0, 10.0);
  welds::WeldPlan plan = welds::plan_weld(request.weld, request.common.seed);
  plan.scatter = request.scatter_percent / 100.0;

  Json result{{"schema", "sheetlab.weld-simulation/1"},
              {"indents", plan.points.size()},
              {"centre_mm", {plan.centre.x_mm, plan.centre.y_mm}}};
  report::TextTable table{{"simulated zone", "reaches to [mm]", "Rp0.2 [MPa]", "Rm [MPa]"}};
  for (std::size_t k = 0; k < plan.laws.size(); ++k) {
    const auto truth = material::tensile_properties(plan.laws.at(k), rig.elasticity.modulus_mpa);
    const bool has_end = k < plan.borders.size();
    result["zones"].push_back({{"kind", key_of(welds::simulated_kinds.at(k))},
                               {"half_width_mm", has_end ? Json(plan.borders.at(k).x_mm) : Json()},
                               {"rp02_mpa", truth.rp02_mpa},
                               {"rm_mpa", truth.rm_mpa}});
    table.push_back({std::string(name_of(welds::simulated_kinds.at(k))),
                     has_end ? fmt::format("{:.2f}", plan.borders.at(k).x_mm) : "-",
                     fmt::format("{:.0f}", truth.rp02_mpa), fmt::format("{:.0f}", truth.rm_mpa)});
  }
  result["options"] = {{"weld", request.weld}, {"scatter_percent", request.scatter_percent}, {"rig", io::to_toml(rig)}};
  const std::string summary = fmt::format("{} indents over a {} weld centred at x = {:.2f} mm\n{}", plan.points.size(),
                                          request.weld, plan.centre.x_mm, report::to_text(table));
  return deliver(
      result, summary, [&] { return simulated_files(plan, rig, request.common.seed); }, request.common, inputs);
}

}  // namespace sheetlab::api
