// Vic-3D CSV: X Y Z is the reference position, U V W the displacement, and x y the pixel of a regular grid.
#include <algorithm>
#include <cctype>
#include <cmath>

#include "io/dic/dialects.hpp"

namespace sheetlab::io::dic {
namespace {

/// Of two columns with one letter, the pixel holds whole numbers. Else the length is the capital, or the first.
const Column& lettered(const Table& table, std::string_view letter, bool is_length) {
  std::vector<const Column*> named;
  for (const Column& column : table.columns) {
    if (column.name == letter) {
      named.push_back(&column);
    }
  }
  std::stable_partition(named.begin(), named.end(), [](const Column* column) {
    return std::isupper(static_cast<unsigned char>(column->title[0])) != 0;
  });
  std::stable_partition(named.begin(), named.end(), [](const Column* column) {
    return std::ranges::any_of(column->values, [](double value) { return std::abs(value - std::rint(value)) > 0.0; });
  });
  if (!is_length && named.size() < 2) {
    table.fail(table.header_line, "the pixel columns x and y are missing", "export them beside X, Y, Z, U, V and W");
  }
  return is_length ? *named.front() : *named.back();
}

}  // namespace

bool is_vic3d(const Table& table) {
  return std::ranges::all_of(std::array{"x", "y", "z", "u", "v", "w", "sigma"},
                             [&](const char* name) { return table.has(name); });
}

StageColumns read_vic3d(const Table& table, std::optional<StrainMeasure> stated) {
  StageColumns columns{.read = {.dialect = "Vic-3D"},
                       .column = table.numbers(lettered(table, "x", false)),
                       .row = table.numbers(lettered(table, "y", false))};
  const auto lengths_mm = [&](std::string_view letter) {
    const Column& column = lettered(table, letter, true);
    if (column.unit.empty()) {
      columns.read.assumption = "Vic-3D names no unit of length, so millimetres were taken";
    }
    return column.unit.empty() ? table.numbers(column) : table.values_in(column, "mm");
  };
  columns.position_mm = {lengths_mm("x"), lengths_mm("y"), lengths_mm("z")};
  columns.displacement_mm = {lengths_mm("u"), lengths_mm("v"), lengths_mm("w")};
  const std::vector<double>& sigma = table.numbers(*table.find("sigma"));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t i = 0; i < sigma.size(); ++i) {
      columns.position_mm[axis][i] += sigma[i] >= 0.0 ? columns.displacement_mm[axis][i] : NAN;
    }
  }
  if (table.has("e1") && table.has("e2")) {
    take_strains(table, *table.find("e1"), *table.find("e2"), stated, columns);
  }
  return columns;
}

}  // namespace sheetlab::io::dic
