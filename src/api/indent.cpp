#include "api/indent.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "indentation/bayes/calibration.hpp"
#include "indentation/flow_summary.hpp"
#include "indentation/indent_model.hpp"
#include "io/flow_curve_file.hpp"
#include "io/output_files.hpp"
#include "io/rig_file.hpp"
#include "report/flow_result.hpp"
#include "report/indent_report.hpp"
#include "tensile/tensile_result.hpp"

namespace sheetlab::api {
namespace {

measurement::FlowResult read_reference(const ReferenceRequest& request, double modulus_mpa, Inputs& inputs) {
  const io::File file = inputs.read(request.file);
  if (!io::has_flow_curve(file)) {
    return tensile::flow_result_of(file, request.options);
  }
  const auto table = std::get<material::Tabulated>(io::read_flow_curve(file).law());
  const double last_strain = std::clamp(table.plastic_strain.back(), 0.01, 1.0);
  auto result = indentation::point_result(
      indentation::continued([&](double strain) { return table.stress_mpa(strain); }, last_strain), last_strain,
      modulus_mpa);
  result.method = "given";
  result.warnings.clear();
  return result;
}

}  // namespace

Outcome indent(const IndentRequest& request) {
  Inputs inputs;
  const measurement::Rig rig = load_rig_for(request.method, request.rig, inputs);
  const Method method(request.method, rig, request.common.seed, inputs);
  const ReadEvidence read = read_evidence(request.evidence, inputs);
  std::optional<measurement::FlowResult> comparison;
  if (!request.reference.file.empty()) {
    comparison = read_reference(request.reference, rig.elasticity.modulus_mpa, inputs);
  }
  indentation::IndentResult result = method.estimate(read.evidence);
  result.flow.warnings.insert(result.flow.warnings.end(), read.warnings.begin(), read.warnings.end());

  const report::IndentReport report{read.evidence, result, read.measured, comparison};
  Json json = report::indent_json(report);
  json["options"] = options_json(request.evidence);
  json["options"]["compare"] = request.reference.file.string();
  method.record(json);
  const auto files = [&] {
    return std::vector<io::File>{{"flow-curve.csv", report::flow_csv(result.flow)},
                                 {"report.html", report::indent_html(report)}};
  };
  return deliver(std::move(json), report::indent_summary(report) + warning_lines(result.flow.warnings), files,
                 request.common, inputs);
}

Outcome calibrate(const IndentRequest& request) {
  Inputs inputs;
  const measurement::Rig rig = load_rig(request.rig, inputs, false);
  const Method method({.model = request.method.model}, rig, request.common.seed, inputs);
  const measurement::Rig found =
      indentation::calibrate(read_evidence(request.evidence, inputs).evidence,
                             read_reference(request.reference, rig.elasticity.modulus_mpa, inputs).curve, rig,
                             method.model()->surrogate_or_refuse(), request.common.seed);

  Json result{{"schema", "sheetlab.calibration/1"}};
  report::TextTable table{{"quantity", "before", "90 % interval"}};
  for (const auto& [name, member] : {std::pair{"radius_mm", &measurement::Rig::tip_radius_mm},
                                     {"compliance_nm_per_n", &measurement::Rig::compliance_nm_per_n},
                                     {"friction", &measurement::Rig::friction}}) {
    const measurement::Range range = found.*member;
    result[name] = report::estimate_json({range.middle(), range.low, range.high});
    table.push_back({name, fmt::format("{:g} to {:g}", (rig.*member).low, (rig.*member).high),
                     fmt::format("{:g} to {:g}", range.low, range.high)});
  }
  result["rig"] = io::to_toml(found);
  result["options"] = options_json(request.evidence);
  method.record(result);
  if (!request.common.output.empty()) {
    io::write_files({{request.common.output, io::to_toml(found)}}, inputs.paths());
  }
  return {stamp(result, request.common, inputs), report::to_text(table)};
}

}  // namespace sheetlab::api
