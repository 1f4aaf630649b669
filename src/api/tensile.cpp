#include "api/tensile.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "report/flow_result.hpp"
#include "report/tensile_report.hpp"

namespace sheetlab::api {
namespace {

Json options_json(const io::TensileOptions& options) {
  const auto given = [](const auto& value) { return value == std::decay_t<decltype(value)>{} ? Json() : Json(value); };
  return {{"area_mm2", given(options.area_mm2)},      {"gauge_length_mm", given(options.gauge_length_mm)},
          {"width_mm", given(options.width_mm)},      {"force_column", given(options.force_column)},
          {"force_unit", given(options.force_unit)},  {"strain_column", given(options.strain_column)},
          {"strain_unit", given(options.strain_unit)}};
}

}  // namespace

Outcome evaluate_tensile(const TensileRequest& request) {
  if (request.files.empty()) {
    throw InputError({.problem = "no file is given", .cure = "name at least one tensile export"});
  }
  Inputs inputs;
  std::vector<tensile::Specimen> specimens;
  for (const std::filesystem::path& path : request.files) {
    const io::File file = inputs.read(path);
    if (std::ranges::count(inputs.hashes(), inputs.hashes().back()) > 1) {
      throw InputError({.file = path, .problem = "the same test is given twice", .cure = "name each specimen once"});
    }
    specimens.push_back(tensile::evaluate(io::read_tensile_test(file, request.options)));
  }
  const tensile::TensileResult result = tensile::combine(specimens);
  Json json = report::tensile_json(result, specimens);
  json["options"] = options_json(request.options);
  std::string summary = report::to_text(report::specimen_table(specimens)) + "\n" +
                        report::to_text(report::flow_table(result.flow)) + warning_lines(result.flow.warnings);
  const auto files = [&] {
    return std::vector<io::File>{{"flow-curve.csv", report::flow_csv(result.flow)},
                                 {"specimens.csv", report::specimen_csv(specimens)},
                                 {"report.html", report::tensile_html(result, specimens)}};
  };
  return deliver(std::move(json), std::move(summary), files, request.common, inputs);
}

}  // namespace sheetlab::api
