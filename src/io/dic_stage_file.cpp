#include "io/dic_stage_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io {
using measurement::DicStage;
namespace {

constexpr double largest_index = 1e9;
constexpr float largest_true_strain = 2.0F;

const TableFormat& stage_format() {
  static const TableFormat format{
      .is_header =
          [](const Table& table) { return dic::is_facet_table(table) || dic::is_gom(table) || dic::is_vic3d(table); },
      .expected =
          "index_x, index_y, x [mm], y [mm], z [mm], major strain [log] and minor strain [log], or a GOM or Vic-3D "
          "export"};
  return format;
}

dic::StageColumns read_columns(const File& file, std::optional<StrainMeasure> stated) {
  if (dic::is_hdf5(file)) {
    return dic::read_istra4d(file);
  }
  Table table = read_table(file, stage_format());
  const auto read = dic::is_facet_table(table) ? dic::read_facet_table
                    : dic::is_vic3d(table)     ? dic::read_vic3d
                                               : dic::read_gom;
  dic::StageColumns columns = read(table, stated);
  columns.lines = std::move(table.lines);
  columns.header_line = table.header_line;
  return columns;
}

/// The last number in the name. Vic-3D appends its camera's number to that: test-0012_0.
long number_in_name(std::string name, bool may_name_camera) {
  constexpr const char* digits = "0123456789";
  if (may_name_camera && name.size() > 5 && (name.ends_with("_0") || name.ends_with("_1")) &&
      name.find_first_not_of(digits, name.size() - 5) == name.size() - 2) {
    name.resize(name.size() - 2);
  }
  const std::size_t end = name.find_last_of(digits) + 1;
  long number = 0;
  std::from_chars(name.data() + (name.find_last_not_of(digits, end - 1) + 1), name.data() + end, number);
  return number;
}

measurement::Position position_in(const std::array<std::vector<double>, 3>& axes, std::size_t i) {
  const auto along = [&](int axis) { return axes[axis].empty() ? 0.0F : static_cast<float>(axes[axis][i]); };
  return {along(0), along(1), along(2)};
}

void add_facets(const std::filesystem::path& path, dic::StageColumns& columns) {
  const auto fail = [&](long line, std::string problem, std::string cure) {
    throw InputError({.file = path, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
  };
  DicStage& stage = columns.read.stage;
  const std::size_t rows = columns.column.size();
  const bool has_strains = stage.strains != DicStage::Strains::none;
  const measurement::StrainScale scale = columns.scale.value_or(measurement::StrainScale{});
  stage.facets.reserve(rows);
  std::size_t implausible = 0;
  std::size_t swapped = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    for (const double index : {columns.column[i], columns.row[i]}) {
      if (!(std::abs(index) <= largest_index) || index != static_cast<int>(index)) {
        fail(columns.lines.at(i), fmt::format("{:g} is no index or id of a point", index), "those are whole numbers");
      }
    }
    const DicStage::Facet facet{.column = static_cast<int>(columns.column[i]),
                                .row = static_cast<int>(columns.row[i]),
                                .position_mm = position_in(columns.position_mm, i),
                                .major = has_strains ? scale.true_strain(static_cast<float>(columns.major[i])) : 0.0F,
                                .minor = has_strains ? scale.true_strain(static_cast<float>(columns.minor[i])) : 0.0F};
    const auto& [x, y, z] = facet.position_mm;
    if (columns.scale && std::max(std::abs(facet.major), std::abs(facet.minor)) > largest_true_strain) {
      ++implausible;
    } else if (std::isfinite(facet.major + facet.minor + x + y + z)) {
      swapped += static_cast<std::size_t>(facet.major < facet.minor - 0.01F);
      stage.facets.push_back(facet);
      if (!columns.displacement_mm[0].empty()) {
        stage.displacements_mm.push_back(position_in(columns.displacement_mm, i));
      }
    }
  }
  if (implausible > rows / 4) {
    fail(columns.header_line, "the true strains exceed 2", "if they are in per cent, write [%] in the header");
  }
  if (swapped > rows / 4) {
    fail(columns.header_line, "the major strain lies below the minor strain", "check the columns' names");
  }
}

}  // namespace

std::optional<StrainMeasure> strain_measure_named(const std::string& name) {
  if (name.empty()) {
    return std::nullopt;
  }
  if (!is_one_of(name, "log engineering green")) {
    throw InputError(
        {.problem = "there is no strain measure '" + name + "'", .cure = "take log, engineering or green"});
  }
  return name == "log" ? StrainMeasure::log : name == "green" ? StrainMeasure::green : StrainMeasure::engineering;
}

bool is_dic_stage(const File& file) { return dic::is_hdf5(file) || has_table(file, stage_format()); }

DicStageFile read_dic_stage(const File& file, std::optional<StrainMeasure> stated) {
  using enum DicStage::Strains;
  dic::StageColumns columns = read_columns(file, stated);
  DicStageFile& read = columns.read;
  read.rows = columns.column.size();
  read.stage.strains = columns.major.empty() || columns.minor.empty() ? none : columns.scale ? true_strain : unnamed;
  read.stage.stage = read.stage.stage.value_or(number_in_name(file.path.stem(), read.dialect == "Vic-3D"));
  add_facets(file.path, columns);
  return std::move(read);
}

std::string dic_stage_text(const DicStage& stage) {
  std::string text = fmt::format(
      "# Stage: {}\n# Time: {:.4f} s\n{}"
      "index_x,index_y,x [mm],y [mm],z [mm],major strain [log],minor strain [log],thickness reduction [log]\n",
      stage.stage.value_or(0), stage.time_s.value_or(0.0),
      stage.thickness_mm ? fmt::format("# Thickness: {:g} mm\n", *stage.thickness_mm) : "");
  // Rounding first and printing the shortest form is several times faster than a fixed precision.
  const auto rounded = [](float value, float steps) { return std::rint(value * steps) / steps + 0.0F; };
  for (const DicStage::Facet& facet : stage.facets) {
    std::array<char, 160> row{};
    const auto& [x, y, z] = facet.position_mm;
    text.append(row.data(),
                fmt::format_to(row.data(), FMT_COMPILE("{},{},{},{},{},{},{},{}\n"), facet.column, facet.row,
                               rounded(x, 1e3F), rounded(y, 1e3F), rounded(z, 1e3F), rounded(facet.major, 1e5F),
                               rounded(facet.minor, 1e5F), rounded(facet.major + facet.minor, 1e5F)));
  }
  return text;
}

}  // namespace sheetlab::io
