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

CsvRows::CsvRows(const std::vector<std::string>& text_titles, const std::vector<std::string>& number_titles) {
  for (const std::string& title : text_titles) {
    columns_.push_back({title, std::vector<std::string>()});
  }
  for (const std::string& title : number_titles) {
    columns_.push_back({title, std::vector<double>()});
  }
}

void CsvRows::add(const std::vector<std::string>& texts, const std::vector<double>& numbers) {
  auto column = columns_.begin();
  for (const std::string& text : texts) {
    std::get<std::vector<std::string>>(column++->cells).push_back(text);
  }
  for (const double number : numbers) {
    std::get<std::vector<double>>(column++->cells).push_back(number);
  }
}

}  // namespace sheetlab::io
