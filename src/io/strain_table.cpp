#include "io/strain_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/errors.hpp"
#include "core/units.hpp"
#include "io/dic/dialects.hpp"
#include "io/json_file.hpp"

namespace sheetlab::io {
using measurement::DicStage;
using measurement::LimitCurve;
using measurement::StrainScale;
namespace {

const std::string major_names =
    fmt::format("{} e1 eps1 eps_1 epsilon_1 phi1 phi_1 le_max_in_plane_principal", major_strain_names);
const std::string minor_names =
    fmt::format("{} e2 eps2 eps_2 epsilon_2 phi2 phi_2 le_min_in_plane_principal", minor_strain_names);
constexpr double largest_strain = 3.0;
constexpr const char* id_names = "element element_id element_label eid node node_id id point label";

const TableFormat& strain_format() {
  static const TableFormat format{
      .is_header = [](const Table& table) { return table.has(major_names) && table.has(minor_names); },
      .expected = "major strain [log] and minor strain [log]",
      .text_columns = id_names};
  return format;
}

StrainTable from_table(const File& file, std::optional<StrainMeasure> stated) {
  const Table table = read_table(file, strain_format());
  const std::vector<double> majors = true_strains(table, *table.find(major_names), stated, largest_strain);
  const std::vector<double> minors = true_strains(table, *table.find(minor_names), stated, largest_strain);
  const Column* id = table.find(id_names);
  std::vector<std::vector<double>> axes;
  for (const char* name : {"x", "y", "z"}) {
    if (const Column* column = table.find(name, "mm"); column != nullptr && unit_factor(column->unit, "mm")) {
      axes.push_back(table.values_in(*column, "mm"));
    }
  }
  StrainTable strains;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (std::isnan(majors[row]) != std::isnan(minors[row]) && strains.first_partial_line == 0) {
      strains.first_partial_line = table.lines[row];
    }
    if (!std::isnan(majors[row] + minors[row])) {
      strains.add(minors[row], majors[row]);
      strains.names.push_back(id != nullptr ? id->title + " " + id->texts[row]
                                            : fmt::format("line {}", table.lines[row]));
      if (const auto at =
              [&](std::size_t axis) { return axis < axes.size() ? static_cast<float>(axes[axis][row]) : 0.0F; };
          axes.size() >= 2) {
        strains.positions_mm.push_back({at(0), at(1), at(2)});
      }
    }
  }
  strains.empty_rows = table.rows() - strains.major.size();
  return strains;
}

/// A part may lack a point, but a curve that lacks one would be another curve.
StrainTable whole_table(const File& file) {
  StrainTable strains = read_strain_table(file, {});
  if (strains.first_partial_line > 0) {
    throw InputError({.file = file.path,
                      .line = strains.first_partial_line,
                      .problem = "the row lacks one of its strains",
                      .cure = "complete or delete it"});
  }
  return strains;
}

StrainTable from_stage(const File& file, std::optional<StrainMeasure> stated) {
  const DicStageFile read = read_dic_stage(file, stated);
  if (read.stage.strains == DicStage::Strains::none || !read.has_major || !read.has_minor) {
    throw InputError({.file = file.path,
                      .problem = "the stage holds no principal strains",
                      .cure = "export its major and minor strain"});
  }
  const bool is_unnamed = read.stage.strains == DicStage::Strains::unnamed;
  if (is_unnamed && !stated) {
    ask_for_strain_measure(file.path, 0);
  }
  const StrainScale scale{is_unnamed ? stated.value_or(StrainMeasure::log) : StrainMeasure::log};
  StrainTable strains;
  for (const DicStage::Facet& facet : read.stage.facets) {
    strains.add(scale.true_strain(facet.minor), scale.true_strain(facet.major));
    if (!(std::abs(strains.minor.back()) < largest_strain && std::abs(strains.major.back()) < largest_strain)) {
      throw InputError({.file = file.path,
                        .problem = "a true strain exceeds 3",
                        .cure = "if the strains are in per cent, write [%] in the header"});
    }
    strains.names.push_back(read.stage.layout == DicStage::Layout::grid
                                ? fmt::format("facet ({}, {})", facet.column, facet.row)
                                : fmt::format("point {}", facet.column));
    strains.positions_mm.push_back(facet.position_mm);
  }
  return strains;
}

measurement::StrainPoints points_of(const Json& curve) {
  return {curve.at("minor").get<std::vector<double>>(), curve.at("major").get<std::vector<double>>()};
}

const Json& chosen_curve(const File& file, const Json& result, const std::string& method) {
  const Json& holder = method == "recommended" || !result.contains("curves") ? result : result.at("curves");
  if (holder.contains(method) && holder.at(method).is_object() && !holder.at(method).at("minor").empty()) {
    return holder.at(method);
  }
  std::vector<std::string> known;
  const Json curves = result.value("curves", Json::object());
  for (const auto& [name, curve] : curves.items()) {
    known.insert(known.end(), static_cast<std::size_t>(curve.is_object() && !curve.at("minor").empty()), name);
  }
  throw InputError({.file = file.path,
                    .problem = fmt::format("the result has no curve '{}'", method),
                    .cure = known.empty() ? "give a result with limits"
                                          : fmt::format("choose from {} with --limit", fmt::join(known, ", "))});
}

LimitCurve from_result(const File& file, const std::string& method) {
  const std::string cure =
      R"(give a result with "schema": "sheetlab.flc/1", and lists "minor" and "major" in its curve)";
  LimitCurve curve;
  read_json(file, cure, [&](const Json& result) {
    if (result.value("schema", "") != "sheetlab.flc/1") {
      throw InputError({.file = file.path, .problem = "the JSON file is no forming limit curve", .cure = cure});
    }
    const Json& chosen = chosen_curve(file, result, method);
    const auto methods = chosen.value("method", std::set<std::string>{});
    const bool has_parts = !methods.empty() && methods != std::set{method};
    curve = {points_of(chosen), has_parts ? fmt::format("{} ({})", method, fmt::join(methods, ", ")) : method,
             result.value("prediction", Json()).is_object()};
    if (result.value("thickness_mm", Json()).is_number()) {
      curve.thickness_mm = result.at("thickness_mm").get<double>();
    }
    if (const Json band = chosen.value("band", Json()); band.is_object()) {
      curve.low = points_of(band.at("low"));
      curve.high = points_of(band.at("high"));
    }
  });
  return curve;
}

}  // namespace

StrainTable read_strain_table(const File& file, std::optional<StrainMeasure> stated) {
  // A solver's table with ids and coordinates looks like GOM's, but names no unit of length.
  const auto preview = dic::is_hdf5(file) ? std::nullopt : preview_table(file, strain_format());
  const bool is_plain = preview && !dic::is_facet_table(*preview) && !dic::is_vic3d(*preview);
  StrainTable strains = !is_plain && is_dic_stage(file) ? from_stage(file, stated) : from_table(file, stated);
  std::size_t swapped = 0;
  for (std::size_t i = 0; i < strains.major.size(); ++i) {
    swapped += static_cast<std::size_t>(strains.major[i] < strains.minor[i] - 0.01);
  }
  if (strains.major.empty() || 4 * swapped > strains.major.size()) {
    throw InputError({.file = file.path,
                      .problem = "no row has both strains, or the major strain lies below the minor",
                      .cure = "check the columns and their names"});
  }
  return strains;
}

LimitCurve read_limit_curve(const File& file, const std::string& method) {
  LimitCurve curve = is_json(file) ? from_result(file, method) : LimitCurve{whole_table(file), "table"};
  const auto is_sound = [](const measurement::StrainPoints& points) {
    return points.minor.size() == points.major.size() &&
           std::ranges::all_of(points.major, [](double major) { return major > 0.0 && major < largest_strain; }) &&
           std::ranges::all_of(points.minor, [](double minor) { return std::abs(minor) < largest_strain; });
  };
  if (!is_sound(curve) || !is_sound(curve.low) || !is_sound(curve.high)) {
    throw InputError({.file = file.path,
                      .problem = "the curve lacks a strain, or has a major strain outside 0 to 3",
                      .cure = "give pairs of true strains, as plain ratios"});
  }
  static_cast<measurement::StrainPoints&>(curve) = in_rising_order(curve);
  return curve;
}

}  // namespace sheetlab::io
