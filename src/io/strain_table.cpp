#include "io/strain_table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/units.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io {
using measurement::DicStage;
using measurement::StrainScale;
namespace {

const std::string major_names =
    fmt::format("{} e1 eps1 eps_1 epsilon_1 phi1 phi_1 le_max_in_plane_principal", major_strain_names);
const std::string minor_names =
    fmt::format("{} e2 eps2 eps_2 epsilon_2 phi2 phi_2 le_min_in_plane_principal", minor_strain_names);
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

}  // namespace sheetlab::io
