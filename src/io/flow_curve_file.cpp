#include "io/flow_curve_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/columns.hpp"
#include "io/json.hpp"
#include "io/text.hpp"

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

Tabulated from_json(const File& file, const std::string& text) {
  const std::string cure = fmt::format(
      R"(give a result with "schema": "{}", and lists "plastic_strain" and "stress_mpa" under "flow_curve")", schema);
  Tabulated curve;
  try {
    const Json json = Json::parse(text);
    if (json.value("schema", "") != schema) {
      throw InputError({.file = file.path, .problem = "the JSON file is no flow curve", .cure = cure});
    }
    const Json& lists = json.contains("flow_curve") ? json["flow_curve"] : json;
    lists.at("plastic_strain").get_to(curve.plastic_strain);
    lists.at("stress_mpa").get_to(curve.flow_stress_mpa);
  } catch (const Json::parse_error& error) {
    const std::string_view before = std::string_view(text).substr(0, error.byte - 1);
    throw InputError({.file = file.path,
                      .line = 1 + std::ranges::count(before, '\n'),
                      .problem = "the JSON is cut off or damaged",
                      .cure = "write it again"});
  } catch (const Json::exception&) {
    throw InputError(
        {.file = file.path, .problem = "a list of numbers is missing or holds other things", .cure = cure});
  }
  if (curve.plastic_strain.empty() || curve.plastic_strain.size() != curve.flow_stress_mpa.size()) {
    throw InputError({.file = file.path,
                      .problem = fmt::format("the curve has {} strains and {} stresses", curve.plastic_strain.size(),
                                             curve.flow_stress_mpa.size()),
                      .cure = "give one stress a strain"});
  }
  return checked(std::move(curve), file, {});
}

Tabulated from_table(const File& file) {
  const Table table = read_table(file, flow_format());
  Quantity plain_strain = strain;
  plain_strain.chosen_unit = strain.in(table).unit.empty() ? "1" : "";
  Tabulated curve{.plastic_strain = plain_strain.values(table), .flow_stress_mpa = stress.values(table)};
  for (std::size_t i = 0; i < table.rows(); ++i) {
    if (std::isnan(curve.plastic_strain[i]) != std::isnan(curve.flow_stress_mpa[i])) {
      throw InputError({.file = file.path,
                        .line = table.lines[i],
                        .problem = "the row lacks its strain or its stress",
                        .cure = "complete or delete it"});
    }
  }
  std::vector<double> lines(table.lines.begin(), table.lines.end());
  drop_incomplete_rows({&curve.plastic_strain, &curve.flow_stress_mpa, &lines});
  return checked(std::move(curve), file, lines);
}

bool is_json(std::string_view text) { return trim(text).starts_with('{'); }

}  // namespace

material::FlowCurve read_flow_curve(const File& file) {
  const std::string text = decode_text(file);
  return is_json(text) ? from_json(file, text) : from_table(file);
}

bool has_flow_curve(const File& file) {
  const std::string text = decode_text(file);
  return is_json(text) ? text.find(schema) != std::string::npos : has_table(file, flow_format());
}

}  // namespace sheetlab::io
