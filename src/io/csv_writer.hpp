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

}  // namespace sheetlab::io
