#pragma once

#include <string>
#include <variant>
#include <vector>

namespace sheetlab::io {

struct CsvColumn {
  std::string title;
  std::variant<std::vector<double>, std::vector<std::string>> cells;  ///< NaN leaves a cell empty.
};

/// Commas, decimal points, seven digits. Text is quoted, and defused where a spreadsheet would run it as a formula.
[[nodiscard]] std::string to_csv(const std::vector<CsvColumn>& columns);

/// Builds such a table row by row.
class CsvRows {
 public:
  CsvRows(const std::vector<std::string>& text_titles, const std::vector<std::string>& number_titles);

  void add(const std::vector<std::string>& texts, const std::vector<double>& numbers);
  [[nodiscard]] std::string csv() const { return to_csv(columns_); }

 private:
  std::vector<CsvColumn> columns_;
};

}  // namespace sheetlab::io
