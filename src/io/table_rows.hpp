#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

namespace sheetlab::io {

/// Where a line stands in its file.
struct Place {
  long line = 0;
  std::size_t bytes_left = 0;
  bool is_unterminated = false;  ///< The file ends here without a line break.
};

/// The part of the table reader that collects the rows under one header.
class RowReader {
 public:
  RowReader(Table table, char separator, const TableFormat& format);

  /// The fast way for nearly all rows: adds a line of nothing but numbers, spelled like those before.
  /// Returns false, and changes nothing, for any other line.
  bool add_plain_row(std::string_view text, Place place);

  /// Whether the line is a row, sound or damaged, rather than a remark. The next four look at this line.
  [[nodiscard]] bool looks_like_row(std::string_view text);
  /// Whether it has one value a column.
  [[nodiscard]] bool fits() const;
  /// Whether it has a label and no more than one number, as in "Specimen;2" or "Width b0: 20 mm".
  [[nodiscard]] bool is_labelled_value() const;
  bool take_units();
  void add_row(Place place);

  [[nodiscard]] bool is_empty() const { return table_.rows() == 0; }
  [[nodiscard]] std::vector<Note> notes() && { return std::move(table_.notes); }
  [[nodiscard]] Table finish() &&;

  [[noreturn]] void fail(long line, std::string problem, std::string cure) const;

 private:
  struct ColumnState {
    bool is_text = false;
    bool may_be_absent = false;
    std::optional<Note> first_word;
  };

  [[nodiscard]] std::size_t count_numbers() const;
  double cell_value(std::size_t column, long line);
  void check_last_number(std::string_view number, Place place);
  void reserve(std::size_t rows);

  Table table_;
  char separator_;
  std::vector<ColumnState> states_;
  bool has_text_ = false;
  std::vector<std::string_view> fields_;
  std::vector<double> row_;
  char decimal_mark_ = 0;  ///< 0 until a number has shown one.
  std::size_t fewest_decimals_ = std::string_view::npos;
  std::size_t most_decimals_ = 0;
};

}  // namespace sheetlab::io
