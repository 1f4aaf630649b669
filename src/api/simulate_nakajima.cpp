#include "api/simulate_nakajima.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "forming/simulation/simulated_test.hpp"
#include "io/dic_stage_file.hpp"
#include "io/flow_curve_file.hpp"

namespace sheetlab::api {
namespace {

material::FlowCurve chosen_flow_curve(const SimulateNakajimaRequest& request, Inputs& inputs) {
  const auto& [voce, swift] = std::tie(request.voce, request.swift);
  if (std::ranges::count(
          std::array{!voce.empty(), !swift.empty(), !request.flow_curve.empty(), request.table.has_value()}, true) !=
      1) {
    throw InputError(
        {.problem = "the sheet needs exactly one flow curve", .cure = "give --voce, --swift or --flow-curve"});
  }
  if (!voce.empty()) {
    return material::Voce{voce.at(0), voce.at(1), voce.at(2), voce.at(3)};
  }
  if (!swift.empty()) {
    return material::Swift{swift.at(0), swift.at(1), swift.at(2)};
  }
  return request.table ? *request.table : io::read_flow_curve(inputs.read(request.flow_curve));
}

Json options_json(const SimulateNakajimaRequest& request) {
  const auto& [test, dic] = std::tie(request.test, request.dic);
  return {{"voce", request.voce},
          {"swift", request.swift},
          {"yield_function", request.yield_function},
          {"r_values", request.r_values},
          {"barlat_exponent", request.barlat_exponent},
          {"modulus_gpa", request.modulus_gpa},
          {"rate_sensitivity", request.rate_sensitivity},
          {"width_mm", test.blank.width_mm},
          {"thickness_mm", test.blank.thickness_mm},
          {"element_mm", test.blank.element_mm},
          {"friction", test.friction},
          {"imperfection", test.imperfection},
          {"imperfection_length_mm", test.imperfection_length_mm},
          {"crack_excess", test.crack_excess},
          {"punch_speed_mm_per_s", test.punch_speed_mm_per_s},
          {"frames_per_s", test.frames_per_s},
          {"travel_mm", test.most_travel_mm},
          {"inertia", test.inertia},
          {"pitch_mm", dic.pitch_mm},
          {"field_mm", dic.field_mm},
          {"window", dic.window},
          {"dense_stages", dic.dense_stages},
          {"noise", dic.noise},
          {"lost_share", dic.lost_share},
          {"plc", dic.plc}};
}

Json truth_json(const forming::NeckingTruth& truth) {
  const auto event = [&](std::optional<std::size_t> frame) {
    return frame ? Json{{"stage", *frame}, {"major", truth.path[*frame].major}, {"minor", truth.path[*frame].minor}}
                 : Json();
  };
  return {{"schema", "sheetlab.nakajima-truth/1"},
          {"onset", event(truth.onset)},
          {"localized", event(truth.localized)},
          {"last_intact", event(truth.path.size() - 1)},
          {"fractured", truth.fractured},
          {"neck", {{"index_x", truth.neck.column}, {"index_y", truth.neck.row}, {"angle_rad", truth.neck.angle_rad}}},
          {"rate_ratios", truth.rate_ratios}};
}

std::string summary(const forming::NeckingTruth& truth, std::size_t stages) {
  const std::string end = fmt::format("{} stages, {} after stage {}; ", stages, truth.fractured ? "cracked" : "stopped",
                                      truth.path.size() - 1);
  if (!truth.onset) {
    return end + "no neck in the field of view\n";
  }
  const forming::StrainPoint& limit = truth.path[*truth.onset];
  return end + fmt::format("onset at stage {}, major {:.3f}, minor {:.3f}\n", *truth.onset, limit.major, limit.minor);
}

std::string stage_name(std::size_t stage) { return fmt::format("stage_{:04}.csv", stage); }

}  // namespace

Outcome simulate_nakajima(const SimulateNakajimaRequest& request) {
  if (request.r_values.size() != 3) {
    throw InputError({.problem = "a sheet has three r-values", .cure = "give r0, r45 and r90"});
  }
  Inputs inputs;
  const fem::membrane::SheetMaterial sheet{
      .flow_curve = chosen_flow_curve(request, inputs),
      .yield = material::YieldFunction::named(request.yield_function.empty() ? "hill48" : request.yield_function,
                                              {request.r_values[0], request.r_values[1], request.r_values[2]},
                                              request.barlat_exponent),
      .elasticity = {.modulus_mpa = request.modulus_gpa * 1e3},
      .rate_sensitivity = request.rate_sensitivity};
  const forming::SimulatedTest simulated =
      forming::simulate_test(request.test, sheet, request.dic, request.common.seed);

  const std::size_t count = simulated.stages.size();
  if (const auto stale = request.common.output / stage_name(count);
      !request.common.output.empty() && std::filesystem::exists(stale)) {
    throw InputError({.file = stale,
                      .problem = "this stage of an earlier test would mix with the new ones",
                      .cure = "empty the folder, or choose another -o"});
  }
  std::vector<io::File> files(count);
  parallel_for(count, [&](std::size_t stage) {
    files[stage] = {stage_name(stage), io::dic_stage_text(simulated.stages[stage])};
  });
  Json result = truth_json(simulated.truth);
  result["options"] = options_json(request);
  return deliver(
      std::move(result), summary(simulated.truth, count), [&] { return std::move(files); }, request.common, inputs);
}

}  // namespace sheetlab::api
