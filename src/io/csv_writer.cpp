#include "io/csv_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace sheetlab::io {
namespace {

std::string cell(double value) { return std::isfinite(value) ? fmt::format("{:.7g}", value + 0.0) : ""; }

std::string cell(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0;
  if (!is_formula && text.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return text;
  }
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::string to_csv(const std::vector<CsvColumn>& columns) {
  std::string csv;
  std::size_t rows = 0;
  for (const CsvColumn& column : columns) {
    csv += cell(column.title) + (&column == &columns.back() ? '\n' : ',');
    rows = std::max(rows, std::visit([](const auto& cells) { return cells.size(); }, column.cells));
  }
  for (std::size_t row = 0; row < rows; ++row) {
    for (const CsvColumn& column : columns) {
      csv += std::visit([&](const auto& cells) { return row < cells.size() ? cell(cells[row]) : ""; }, column.cells);
      csv += &column == &columns.back() ? '\n' : ',';
    }
  }
  return csv;
}

}  // namespace sheetlab::io
