#include "io/flow_curve_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/columns.hpp"
#include "io/json_file.hpp"
#include "io/text.hpp"
#include "material/tensile_properties.hpp"

namespace sheetlab::io {
using material::Tabulated;
namespace {

constexpr std::string_view schema = "sheetlab.flow-curve/1";
constexpr double largest_plain_strain = 5.0;
constexpr double lowest_stress_mpa = 1.0;
constexpr double highest_stress_mpa = 1e5;

const Quantity strain{.role = "plastic strain",
                      .names =
                          "plastic_strain true_plastic_strain equivalent_plastic_strain effective_plastic_strain "
                          "plastic_true_strain peeq eps_p umformgrad plastische_dehnung",
                      .unit = "1"};
const Quantity stress{.role = "stress",
                      .names =
                          "stress true_stress flow_stress yield_stress fließspannung fliessspannung "
                          "wahre_spannung spannung sigma kf",
                      .unit = "MPa"};

const TableFormat& flow_format() {
  static const TableFormat format{
      .is_header = [](const Table& table) { return strain.is_in(table) && stress.is_in(table); },
      .expected = "plastic strain and stress [MPa] (`sheetlab tensile` makes one from a tensile test)"};
  return format;
}

/// `lines` is empty for JSON.
Tabulated checked(Tabulated curve, const File& file, const std::vector<double>& lines) {
  const std::vector<double>& strains = curve.plastic_strain;
  for (std::size_t i = 0; i < strains.size(); ++i) {
    const auto fail = [&](const std::string& problem, const char* cure) {
      throw InputError({.file = file.path,
                        .line = lines.empty() ? 0 : static_cast<long>(lines[i]),
                        .problem = lines.empty() ? fmt::format("{} (point {})", problem, i + 1) : problem,
                        .cure = cure});
    };
    if (i == 0 && strains[i] != 0.0) {
      fail(fmt::format("the curve starts at a plastic strain of {:g}", strains[i]), "add the yield stress at strain 0");
    }
    if (i > 0 && strains[i] <= strains[i - 1]) {
      fail("the plastic strain does not rise", "sort the rows by strain, and keep one row a strain");
    }
    if (strains[i] > largest_plain_strain) {
      fail(fmt::format("a plastic strain of {:g} looks like per cent", strains[i]),
           "give a plain ratio, or name the column 'plastic strain [%]'");
    }
    if (const double mpa = curve.flow_stress_mpa[i]; mpa < lowest_stress_mpa || mpa > highest_stress_mpa) {
      fail(fmt::format("{:g} MPa is no metal's flow stress", mpa), "check the unit, and start at the yield stress");
    }
  }
  return curve;
}

StoredFlow completed(Tabulated curve) {
  const auto tensile = material::tensile_properties(curve, material::Elasticity{}.modulus_mpa);
  const double last_strain = curve.plastic_strain.back();
  return {.flow = {.method = "given",
                   .rp02_mpa = {tensile.rp02_mpa},
                   .rm_mpa = {tensile.rm_mpa},
                   .curve = std::move(curve),
                   .supported_strain = last_strain}};
}

std::optional<double> number_in(const Json& json, const char* key) {
  return json.is_object() && json.contains(key) && json[key].is_number() ? std::optional(json[key].get<double>())
                                                                         : std::nullopt;
}

std::vector<double> stresses_of(const File& file, const std::vector<double>& strains, const Json& list) {
  auto stresses = list.get<std::vector<double>>();
  if (strains.empty() || strains.size() != stresses.size()) {
    throw InputError(
        {.file = file.path,
         .problem = fmt::format("the curve has {} strains and {} stresses", strains.size(), stresses.size()),
         .cure = "give one stress a strain"});
  }
  return checked({strains, std::move(stresses)}, file, {}).flow_stress_mpa;
}

StoredFlow from_result(const File& file, const Json& json) {
  const Json& lists = json.contains("flow_curve") ? json["flow_curve"] : json;
  const auto strains = lists.at("plastic_strain").get<std::vector<double>>();
  StoredFlow stored = completed({strains, stresses_of(file, strains, lists.at("stress_mpa"))});
  measurement::FlowResult& flow = stored.flow;
  if (lists.value("low_mpa", Json()).is_array()) {
    flow.low_mpa = stresses_of(file, strains, lists.at("low_mpa"));
    flow.high_mpa = stresses_of(file, strains, lists.at("high_mpa"));
  }
  for (const Json& draw : lists.value("draws_mpa", Json())) {
    flow.draws_mpa.push_back(stresses_of(file, strains, draw));
  }
  for (const auto& [key, estimate] : {std::pair{"rp02_mpa", &flow.rp02_mpa}, {"rm_mpa", &flow.rm_mpa}}) {
    const Json stated = json.value(key, Json());
    *estimate = {number_in(stated, "value").value_or(estimate->value), number_in(stated, "low"),
                 number_in(stated, "high")};
  }
  flow.method = json.value("method", flow.method);
  flow.modulus_mpa = 1e3 * std::max(number_in(json, "modulus_gpa").value_or(0.0), 0.0);
  stored.states_support = number_in(json, "supported_strain") > 0.0;
  flow.supported_strain = stored.states_support ? json.at("supported_strain").get<double>() : flow.supported_strain;
  stored.r_value = number_in(json.value("measured", Json()), "r_value");
  return stored;
}

std::vector<StoredFlow> from_json(const File& file, std::vector<std::string>* warnings) {
  const std::string cure = fmt::format(
      R"(give a result with "schema": "{}", and lists of numbers "plastic_strain" and "stress_mpa" under "flow_curve")",
      schema);
  std::vector<StoredFlow> flows;
  read_json(file, cure, [&](const Json& json) {
    if (json.value("schema", "") == schema) {
      flows.push_back(from_result(file, json));
    }
    for (const Json& zone : json.value("schema", "") == "sheetlab.weld/1" ? json.at("zones") : Json()) {
      if (!zone.at("flow").is_null()) {
        flows.push_back(from_result(file, zone.at("flow")));
        flows.back().name = zone.at("name");
        flows.back().zone_kind = zone.at("kind");
      } else if (warnings != nullptr) {
        warnings->push_back(
            fmt::format("the zone '{}' has no flow curve, and is left out", zone.at("name").get<std::string>()));
      }
    }
    for (StoredFlow& stored : flows) {
      for (const Json& input : json.value("inputs", Json())) {
        if (input.at("file") != json.value(Json::json_pointer("/options/compare"), Json())) {
          stored.sources.push_back(without_folders(input.at("file").get<std::string>()));
        }
      }
    }
  });
  if (flows.empty()) {
    throw InputError({.file = file.path, .problem = "the JSON file is no flow curve", .cure = cure});
  }
  return flows;
}

Tabulated from_table(const File& file) {
  const Table table = read_table(file, flow_format());
  Quantity plain_strain = strain;
  plain_strain.chosen_unit = strain.in(table).unit.empty() ? "1" : "";
  Tabulated curve{.plastic_strain = plain_strain.values(table), .flow_stress_mpa = stress.values(table)};
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (std::isnan(curve.plastic_strain[i]) != std::isnan(curve.flow_stress_mpa[i])) {
      table.fail(table.lines[i], "the row lacks its strain or its stress", "complete or delete it");
    }
  }
  std::vector<double> lines(table.lines.begin(), table.lines.end());
  drop_incomplete_rows({&curve.plastic_strain, &curve.flow_stress_mpa, &lines});
  return checked(std::move(curve), file, lines);
}

}  // namespace

std::vector<StoredFlow> read_flows(const File& file, std::vector<std::string>* warnings) {
  return is_json(file) ? from_json(file, warnings) : std::vector{completed(from_table(file))};
}

StoredFlow read_flow(const File& file) {
  std::vector<StoredFlow> flows = read_flows(file);
  if (flows.size() > 1) {
    throw InputError({.file = file.path,
                      .problem = fmt::format("the weld has {} zones", flows.size()),
                      .cure = "give one zone's own JSON file, which lies beside this one"});
  }
  return std::move(flows.front());
}

material::FlowCurve read_flow_curve(const File& file) { return read_flow(file).flow.curve; }

bool has_flow_curve(const File& file) {
  return is_json(file) ? decode_text(file).find(schema) != std::string::npos : has_table(file, flow_format());
}

}  // namespace sheetlab::io
