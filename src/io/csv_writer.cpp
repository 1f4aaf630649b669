#include "io/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace sheetlab::io {
namespace {

std::string cell(double value) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::isfinite(value)
              ? std::to_chars(digits.begin(), digits.end(), value + 0.0, std::chars_format::general, 7).ptr
              : digits.data()};
}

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
