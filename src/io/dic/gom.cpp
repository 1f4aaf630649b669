// GOM and ZEISS CSV: points with ids, on a surface or along a section.
#include <fmt/core.h>

#include <algorithm>

#include "core/series.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/dic/dialects.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io::dic {
namespace {

/// From a note such as "# Units: length:mm angle:deg time:s".
std::string noted_unit(const Table& table, const std::string& quantity) {
  const std::string units = lower_case(note_named(table, "units").value_or(Note{}).text);
  const std::size_t key = units.find(quantity + ":");
  const std::string rest = key == std::string::npos ? "" : units.substr(key + quantity.size() + 1);
  return rest.substr(0, rest.find_first_of(" \t;,"));
}

std::vector<double> lengths_mm(const Table& table, std::string_view name) {
  Column column = *table.find(name, "mm");
  column.unit = column.unit.empty() ? noted_unit(table, "length") : column.unit;
  return table.values_in(column, "mm");
}

/// The newer dialect has a table of one row above the points; the older one only names the stage.
void read_stage_and_time(const Table& table, measurement::DicStage& stage) {
  if (const auto note = note_named(table, "stage")) {
    const auto number = parse_number(note->text.substr(note->text.find_last_of(' ') + 1));
    stage.stage = number && std::abs(*number) < 1e9 ? std::optional(std::lround(*number)) : std::nullopt;
  }
  for (std::size_t k = 0; k + 1 < table.notes.size(); ++k) {
    const std::string titles = lower_case(table.notes[k].text);
    const std::size_t separator = titles.find_first_of(";,\t");
    if (titles.find("relative_time") == std::string::npos || separator == std::string::npos) {
      continue;
    }
    std::vector<std::string_view> names;
    std::vector<std::string_view> cells;
    split_fields(titles, titles[separator], names);
    split_fields(table.notes[k + 1].text, titles[separator], cells);
    const auto cell = [&](std::string_view name) {
      const auto place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      const auto number = place < std::min(names.size(), cells.size()) ? parse_number(cells[place]) : std::nullopt;
      if (!number || std::abs(*number) > 1e9) {
        table.fail(table.notes[k + 1].line, fmt::format("the stage has no {}", name), "export the stage again");
      }
      return *number;
    };
    stage.stage = std::lround(cell("index"));
    // Only ratios of times matter to a limit, so a missing unit does no harm.
    stage.time_s = cell("relative_time") * unit_factor(noted_unit(table, "time"), "s").value_or(1.0);
  }
}

/// A section's points follow each other along a line, while a surface's run to and fro.
bool runs_along_a_line(const std::array<std::vector<double>, 3>& position_mm) {
  const auto& [x, y, z] = position_mm;
  std::vector<std::size_t> valid;
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (std::isfinite(x[i] + y[i] + z[i])) {
      valid.push_back(i);
    }
  }
  const auto distance = [&](std::size_t a, std::size_t b) {
    return std::hypot(position_mm[0][a] - position_mm[0][b], position_mm[1][a] - position_mm[1][b],
                      position_mm[2][a] - position_mm[2][b]);
  };
  const double longest_mm = valid.size() < 10 ? 0.0 : 2.0 * distance(valid.front(), valid.back());
  double path_mm = 0.0;
  for (std::size_t k = 1; k < valid.size() && path_mm < longest_mm; ++k) {
    path_mm += distance(valid[k - 1], valid[k]);
  }
  return path_mm < longest_mm;
}

/// Where the title of a section's sixth column does not say which strain it is, the file's or its folder's name does.
const Column* section_strain(const Table& table, std::string_view word) {
  const std::string place = lower_case((table.file.parent_path().filename() / table.file.filename()).string());
  return table.columns.size() >= 6 && place.find(word) != std::string::npos ? &table.columns[5] : nullptr;
}

double typical_axis_strain(const Table& table) {
  std::vector<double> sizes;
  if (table.has("epsilon_x") && table.has("epsilon_y")) {
    const auto& [x, y] = std::tie(table.find("epsilon_x")->values, table.find("epsilon_y")->values);
    for (std::size_t i = 0; i < x.size(); i += 1 + x.size() / 200) {
      sizes.push_back(std::isfinite(x[i] + y[i]) ? std::max(x[i], y[i]) : 0.0);
    }
  }
  return sizes.empty() ? 0.0 : median(sizes);
}

}  // namespace

bool is_gom(const Table& table) { return table.has("id") && table.has("x") && table.has("y") && table.has("z"); }

StageColumns read_gom(const Table& table, std::optional<StrainMeasure> stated) {
  using Layout = measurement::DicStage::Layout;
  StageColumns columns{.column = table.numbers(*table.find("id")),
                       .row = std::vector(table.rows(), 0.0),
                       .position_mm = {lengths_mm(table, "x"), lengths_mm(table, "y"), lengths_mm(table, "z")}};
  DicStageFile& read = columns.read;
  read_stage_and_time(table, read.stage);
  read.stage.axis_strain = typical_axis_strain(table);
  if (table.has("displacement_x") && table.has("displacement_y") && table.has("displacement_z")) {
    columns.displacement_mm = {lengths_mm(table, "displacement_x"), lengths_mm(table, "displacement_y"),
                               lengths_mm(table, "displacement_z")};
  }
  const bool is_section = runs_along_a_line(columns.position_mm);
  read.stage.layout = is_section ? Layout::section : Layout::scattered;
  read.dialect = is_section ? "GOM section" : "GOM";
  const Column* major = table.find(major_strain_names);
  const Column* minor = table.find(minor_strain_names);
  if (is_section && major == nullptr && minor == nullptr) {
    major = section_strain(table, "major");
    minor = major == nullptr ? section_strain(table, "minor") : nullptr;
  }
  if ((major != nullptr && minor != nullptr) || (is_section && major != minor)) {
    read.has_major = major != nullptr;
    read.has_minor = minor != nullptr;
    const Column& first = read.has_major ? *major : *minor;
    take_strains(table, first, read.has_minor ? *minor : first, stated, columns);
  }
  return columns;
}

}  // namespace sheetlab::io::dic
