#include "io/traverse_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/strings.hpp"
#include "io/columns.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

const Quantity x_position{"x", "x x_position position_x pos_x x_pos position distance abstand", "mm"};
const Quantity y_position{"y", "y y_position position_y pos_y y_pos", "mm"};
const Quantity force{"force", "force load kraft", "N"};
const Quantity diameter{"diameter", "diameter durchmesser", "um"};
const Quantity file_name{"file", "file file_name filename path datei dateiname"};
const Quantity test_number{"test", "test test_no test_number"};
const Quantity hardness{"hardness", "hardness härte haerte"};
const Quantity zone_name{"zone", "zone"};
constexpr double farthest_mm = 1e6;

TableFormat traverse_format() {
  return {.is_header =
              [](const Table& table) {
                return x_position.is_in(table) &&
                       (file_name.is_in(table) || hardness.is_in(table) || diameter.is_in(table));
              },
          .expected = "the columns x_mm and file, or read an export of many tests with --pitch MM",
          .text_columns = fmt::format("{} {} {} {} comment remark note notes", file_name.names, test_number.names,
                                      hardness.names, zone_name.names),
          .ending_columns = fmt::format("{} {} {}", y_position.names, force.names, diameter.names)};
}

std::vector<std::string> texts(const Table& table, const Quantity& quantity) {
  std::vector<std::string> cells = quantity.is_in(table) ? quantity.in(table).texts : std::vector<std::string>{};
  cells.resize(table.rows());
  for (std::string& cell : cells) {
    cell = means_missing(cell) ? "" : std::string(trim(cell));
  }
  return cells;
}

/// NaN in each row if the column is missing or left empty.
std::vector<double> numbers(const Table& table, const Quantity& quantity) {
  const bool is_given = quantity.is_in(table) && !std::ranges::all_of(table.numbers(quantity.in(table)),
                                                                      [](double value) { return std::isnan(value); });
  return is_given ? quantity.values(table) : std::vector<double>(table.rows(), NAN);
}

/// A table written on Windows has backslashes.
std::filesystem::path beside(const std::filesystem::path& table, std::string name) {
  if (std::error_code absent; !std::filesystem::exists(table.parent_path() / name, absent)) {
    std::ranges::replace(name, '\\', '/');
  }
  return (table.parent_path() / name).lexically_normal();
}

}  // namespace

std::vector<TraverseRow> read_traverse(const File& file) {
  const Table table = read_table(file, traverse_format());
  const std::vector<double> x_mm = x_position.values(table);
  const std::vector<double> y_mm = numbers(table, y_position);
  const std::vector<double> forces_n = numbers(table, force);
  const std::vector<double> diameters_um = numbers(table, diameter);
  const std::vector<std::string> names = texts(table, file_name);
  const std::vector<std::string> tests = texts(table, test_number);
  const std::vector<std::string> hardnesses = texts(table, hardness);
  const std::vector<std::string> zones = texts(table, zone_name);
  const std::string scale = hardness.is_in(table) ? hardness.in(table).unit : "";
  const bool has_y = std::ranges::any_of(y_mm, [](double value) { return !std::isnan(value); });

  std::vector<TraverseRow> rows;
  for (std::size_t i = 0; i < table.rows(); ++i) {
    const auto require = [&](bool holds, const char* problem, const char* cure) {
      if (!holds) {
        table.fail(table.lines[i], problem, cure);
      }
    };
    const double test = tests[i].empty() ? 1.0 : parse_number(tests[i]).value_or(0.0);
    require(!std::isnan(x_mm[i]) && !(has_y && std::isnan(y_mm[i])), "the position is missing",
            "give it in every row, or delete the row");
    require(!(std::abs(x_mm[i]) > farthest_mm || std::abs(y_mm[i]) > farthest_mm), "the position is over 1 km away",
            "check the number and its unit");
    require(test >= 1.0 && test <= 1e6 && test == std::floor(test), "the test is no whole number from 1",
            "count the file's tests in their order");
    require(!(forces_n[i] <= 0.0 || diameters_um[i] <= 0.0), "a force or diameter is not above 0",
            "correct it, or leave the cell empty");
    rows.push_back({.line = table.lines[i],
                    .x_mm = x_mm[i],
                    .y_mm = has_y ? y_mm[i] : 0.0,
                    .file = names[i].empty() ? "" : beside(file.path, names[i]),
                    .test = tests[i].empty() ? 0 : static_cast<int>(test),
                    .force_n = std::isnan(forces_n[i]) ? 0.0 : forces_n[i],
                    .diameter_um = std::isnan(diameters_um[i]) ? 0.0 : diameters_um[i],
                    .hardness = hardnesses[i] + (parse_number(hardnesses[i]) ? scale : ""),
                    .zone = zones[i]});
  }
  return rows;
}

}  // namespace sheetlab::io
