#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// The table reader's fast way, for nearly all rows: lines of nothing but numbers, spelled alike.
namespace sheetlab::io {

struct RowSpelling {
  std::size_t columns = 0;
  char separator = ',';   ///< A space stands for any run of spaces and tabs.
  char decimal_mark = 0;  ///< 0 until a number has shown one.
  char line_end = '\n';
};

/// The fields of some rows, row by row.
struct Fields {
  std::vector<double> values;  ///< NaN for an empty one.
  std::vector<const char*> starts;
  std::vector<std::uint64_t> words;    ///< The first eight bytes after any minus.
  std::vector<std::uint64_t> lengths;  ///< Without that minus, which the top bit stands for.

  [[nodiscard]] std::string_view text(std::size_t field) const;
};

struct PlainRows {
  std::size_t rows = 0;
  std::size_t bytes = 0;
};

/// Reads from the start of the text. Stops before any other kind of line, and before one that reaches into the text's
/// last 72 bytes.
[[nodiscard]] PlainRows read_plain_rows(std::string_view text, const RowSpelling& spelling, std::size_t most_rows,
                                        Fields& fields);

}  // namespace sheetlab::io
