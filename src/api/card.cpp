#include "api/card.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/strings.hpp"
#include "io/limit_curve_file.hpp"
#include "io/output_files.hpp"
#include "report/cards/card.hpp"
#include "report/page.hpp"

namespace sheetlab::api {
using report::CardMaterial;
namespace {

void check_options(const CardRequest& request) {
  require_range("the material's id", request.id, 1, 900'000);
  require_range("the curve's id", request.curve_id, 0, 90'000'000);
  require_range("the density in kg/m3", request.density_kg_per_m3.value_or(1e3), 500.0, 25'000.0);
  require_range("the modulus in GPa", request.modulus_gpa.value_or(1.0), 1.0, 1200.0);
  require_range("Poisson's ratio", request.poisson.value_or(0.0), 0.0, 0.49);
  require_range("the Barlat exponent", request.sheet.barlat_exponent.value_or(2), 2, 12);
  if (!request.rate.empty()) {
    require_range("the number of rate constants", static_cast<double>(request.rate.size()), 2.0, 2.0);
    require_range("the rate constant C per s", request.rate[0], 1e-3, 1e15);
    require_range("the rate constant p", request.rate[1], 0.5, 100.0);
  }
  if (!is_one_of(request.bound, "lower middle upper")) {
    throw InputError({.problem = "there is no bound '" + request.bound + "'", .cure = "take lower, middle or upper"});
  }
  if (request.limits.empty() && request.limit_method != CardRequest{}.limit_method) {
    throw InputError(
        {.problem = "--limit picks a curve, but no FLC is given", .cure = "name its file after the flow curve's"});
  }
}

material::Tabulated chosen_curve(const CardRequest& request, const measurement::FlowResult& flow) {
  if (request.bound != "middle" && flow.low_mpa.empty()) {
    throw InputError({.file = request.flow, .problem = "the flow curve has no interval", .cure = "leave --bound out"});
  }
  return {flow.curve.plastic_strain, request.bound == "lower"   ? flow.low_mpa
                                     : request.bound == "upper" ? flow.high_mpa
                                                                : flow.curve.flow_stress_mpa};
}

/// A rig states the modulus that its indent was read with. A tensile test's own scatters too widely for a card.
void set_constants(const CardRequest& request, const io::StoredFlow& stored, CardMaterial& material,
                   std::vector<std::string>& warnings) {
  auto metal = request.modulus_gpa && request.sheet.metal.empty()
                   ? material::likely_metal(1e3 * *request.modulus_gpa, 0.0)
                   : request.sheet.metal_of(stored);
  const double known_mpa = request.modulus_gpa ? 1e3 * *request.modulus_gpa
                           : stored.flow.method == "tensile" || !request.sheet.metal.empty() ? 0.0
                                                                                             : stored.flow.modulus_mpa;
  if (!metal && known_mpa > 0.0 && !request.density_kg_per_m3) {
    throw InputError(
        {.problem = fmt::format("a modulus of {:g} GPa is neither steel's nor aluminium's", known_mpa / 1e3),
         .cure = "give --density"});
  }
  const material::SheetMetal used = metal.value_or(material::steel);
  material.elasticity = {known_mpa > 0.0 ? known_mpa : used.elasticity.modulus_mpa,
                         request.poisson.value_or(used.elasticity.poisson)};
  material.density_kg_per_m3 = request.density_kg_per_m3.value_or(used.density_kg_per_m3);
  material.barlat_exponent = request.sheet.barlat_exponent.value_or(used.barlat_exponent);
  if (known_mpa == 0.0 && request.sheet.metal.empty()) {
    warnings.push_back(fmt::format("the sheet is taken to be {}, with {:g} GPa and {:g} kg/m3; --metal says otherwise",
                                   used.name, material.elasticity.modulus_mpa / 1e3, material.density_kg_per_m3));
    material.remarks.push_back(fmt::format("Modulus and density are those of {}, which is assumed.", used.name));
  }
}

void describe_flow(const CardRequest& request, const io::StoredFlow& stored, const std::string& hash,
                   CardMaterial& material) {
  std::vector<std::string> sources = stored.sources;
  if (sources.size() > 3) {
    sources.resize(3);
    sources.back() = fmt::format("{} more", stored.sources.size() - 2);
  }
  material.remarks.push_back(fmt::format("Flow curve: {} (SHA-256 {}), by the method {}{}{}.",
                                         request.flow.filename().string(), hash.substr(0, 12), stored.flow.method,
                                         sources.empty() ? "" : ", from ", fmt::join(sources, ", ")));
  if (!stored.flow.low_mpa.empty()) {
    material.remarks.push_back(fmt::format("This is the {} curve of its 90 % interval.", request.bound));
  }
  material.remarks.push_back(
      stored.states_support
          ? fmt::format("Measured up to a plastic strain of {:.3g}; beyond that it is extrapolated.",
                        stored.flow.supported_strain)
          : fmt::format("The table ends at a plastic strain of {:.3g}; how far it was measured is not known.",
                        stored.flow.supported_strain));
}

CardMaterial material_of(const CardRequest& request, const io::StoredFlow& stored, int place, const Inputs& inputs,
                         std::vector<std::string>& warnings) {
  const bool is_named = request.name != CardRequest{}.name;
  const int first_curve = request.curve_id > 0 ? request.curve_id + 2 * place : 100 * (request.id + place) + 1;
  CardMaterial material{.name = stored.name.empty() ? request.name
                                : is_named          ? request.name + " " + stored.name
                                                    : stored.name,
                        .id = request.id + place,
                        .flow_curve_id = first_curve,
                        .limit_curve_id = first_curve + 1,
                        .flow = report::card_table(chosen_curve(request, stored.flow)),
                        .r_values = request.sheet.r_values_of(stored, warnings)};
  if (!request.rate.empty()) {
    material.rate = {request.rate[0], request.rate[1]};
  }
  describe_flow(request, stored, inputs.hashes().front(), material);
  set_constants(request, stored, material, warnings);
  if (material.flow.plastic_strain.back() < 0.5) {
    warnings.push_back(fmt::format("the flow curve ends at a strain of {:g}, and solvers differ in how they go on",
                                   material.flow.plastic_strain.back()));
  }
  return material;
}

/// A sheet's limits do not hold in its weld.
void add_limits(const CardRequest& request, const std::vector<io::StoredFlow>& flows,
                std::vector<CardMaterial>& materials, Inputs& inputs, std::vector<std::string>& warnings) {
  const measurement::LimitCurve curve = io::read_whole_limit_curve(inputs.read(request.limits), request.limit_method);
  if (curve.minor.front() > -0.02 || curve.minor.back() < 0.05) {
    warnings.push_back(fmt::format("the FLC covers only minor strains from {:.2f} to {:.2f}", curve.minor.front(),
                                   curve.minor.back()));
  }
  const bool has_base = std::ranges::count(flows, "base-metal", &io::StoredFlow::zone_kind) > 0;
  if (flows.size() > 1) {
    warnings.emplace_back(
        has_base ? "only the base metal gets the FLC, which does not hold in the other zones"
                 : "no zone is known as base metal, so all get the FLC; it holds only for the one it was found for");
  }
  for (std::size_t k = 0; k < flows.size(); ++k) {
    if (!has_base || flows[k].zone_kind == "base-metal") {
      materials[k].limits = curve;
      materials[k].remarks.push_back(fmt::format(
          "FLC: the curve {} of {}, {}{}. It holds no safety margin.", curve.method, request.limits.filename().string(),
          curve.is_prediction ? "a PREDICTION from tensile data" : "as measured",
          curve.thickness_mm ? fmt::format(", for a thickness of {:g} mm", *curve.thickness_mm) : ""));
    }
  }
}

}  // namespace

Outcome card(const CardRequest& request) {
  check_options(request);
  const report::CardOptions options{report::unit_system(request.units), request.lsdyna_model};
  Inputs inputs;
  std::vector<std::string> warnings;
  const std::vector<io::StoredFlow> flows = io::read_flows(inputs.read(request.flow), &warnings);
  std::vector<CardMaterial> materials;
  materials.reserve(flows.size());
  for (const io::StoredFlow& stored : flows) {
    materials.push_back(material_of(request, stored, static_cast<int>(materials.size()), inputs, warnings));
  }
  if (!request.limits.empty()) {
    add_limits(request, flows, materials, inputs, warnings);
  }
  Json list = Json::array();
  report::TextTable table{{"id", "material", "first yield [MPa]", "rows", "FLC points"}};
  for (CardMaterial& material : materials) {
    if (!material.limits) {
      material.remarks.emplace_back("It holds no FLC.");
    }
    const std::size_t rows = material.flow.plastic_strain.size();
    const std::size_t points = material.limits ? material.limits->minor.size() : 0;
    list.push_back({{"id", material.id}, {"name", material.name}, {"rows", rows}, {"limit_points", points}});
    table.push_back({std::to_string(material.id), material.name,
                     fmt::format("{:.0f}", material.flow.flow_stress_mpa.front()), std::to_string(rows),
                     std::to_string(points)});
  }
  const report::Card written = report::write_card(request.solver, materials, options);
  warnings.insert(warnings.end(), written.warnings.begin(), written.warnings.end());
  warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
  if (!request.common.output.empty()) {
    io::write_files({{request.common.output, written.text}}, inputs.paths());
  }
  const Json result{{"schema", "sheetlab.card/1"},
                    {"materials", list},
                    {"text", written.text},
                    {"warnings", warnings},
                    {"options",
                     {{"solver", request.solver},
                      {"units", request.units},
                      {"bound", request.bound},
                      {"limit", request.limit_method}}}};
  return {stamp(result, request.common, inputs),
          request.common.output.empty() ? written.text : report::to_text(table) + warning_lines(warnings)};
}

}  // namespace sheetlab::api
