#include "io/dic_stage_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io {
using measurement::DicStage;
namespace {

constexpr double largest_index = 1e9;
/// Some systems mark a lost point with a huge number.
constexpr float farthest_mm = 1e9F;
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
  if (file.bytes.size() > dic::most_points &&
      static_cast<std::size_t>(std::ranges::count(file.bytes, '\n')) > dic::most_points) {
    throw InputError(
        {.file = file.path, .problem = "the stage has more than 10 million points", .cure = "export a coarser grid"});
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

/// An axis that the file lacks is 0.
std::vector<measurement::Position> positions_of(const std::array<std::vector<double>, 3>& axes) {
  std::vector<measurement::Position> positions(axes[0].size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (std::size_t i = 0; i < std::min(axes[axis].size(), positions.size()); ++i) {
      positions[i][axis] = static_cast<float>(axes[axis][i]);
    }
  }
  return positions;
}

void add_facets(const std::filesystem::path& path, dic::StageColumns& columns) {
  const auto fail = [&](long line, std::string problem, std::string cure) {
    throw InputError({.file = path, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
  };
  DicStage& stage = columns.read.stage;
  const std::size_t rows = columns.column.size();
  const bool has_strains = stage.strains != DicStage::Strains::none;
  const measurement::StrainScale scale = columns.scale.value_or(measurement::StrainScale{});
  const std::vector<measurement::Position> displacements_mm = positions_of(columns.displacement_mm);
  const auto& [x_mm, y_mm, z_mm] = columns.position_mm;
  const auto index_in = [&](const std::vector<double>& indices, std::size_t i) {
    if (!(std::abs(indices[i]) <= largest_index) || indices[i] != static_cast<int>(indices[i])) {
      fail(columns.lines.at(i), fmt::format("{:g} is no index or id of a point", indices[i]),
           "those are whole numbers");
    }
    return static_cast<int>(indices[i]);
  };
  stage.facets.resize(rows);
  std::size_t valid = 0;
  std::size_t implausible = 0;
  std::size_t swapped = 0;
  for (std::size_t i = 0; i < rows; ++i) {
    const measurement::Position at{static_cast<float>(x_mm[i]), static_cast<float>(y_mm[i]),
                                   static_cast<float>(z_mm[i])};
    const float major = has_strains ? scale.true_strain(static_cast<float>(columns.major[i])) : 0.0F;
    const float minor = has_strains ? scale.true_strain(static_cast<float>(columns.minor[i])) : 0.0F;
    stage.facets[valid] = {index_in(columns.column, i), index_in(columns.row, i), at, major, minor};
    if (columns.scale && std::max(std::abs(major), std::abs(minor)) > largest_true_strain) {
      ++implausible;
    } else if (std::isfinite(major + minor) && std::abs(at[0]) + std::abs(at[1]) + std::abs(at[2]) < farthest_mm) {
      swapped += static_cast<std::size_t>(major < minor - 0.01F);
      ++valid;
      if (!displacements_mm.empty()) {
        stage.displacements_mm.push_back(displacements_mm[i]);
      }
    }
  }
  stage.facets.resize(valid);
  if (implausible > rows / 4) {
    fail(columns.header_line, "the true strains exceed 2", "if they are in per cent, write [%] in the header");
  }
  if (swapped > rows / 4) {
    fail(columns.header_line, "the major strain lies below the minor strain", "check the columns' names");
  }
}

}  // namespace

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
