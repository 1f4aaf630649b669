#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/plain_rows.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace sheetlab::io {

/// Where a line stands in its file.
struct Place {
  long line = 0;
  bool is_unterminated = false;  ///< The file ends here without a line break.
};

/// The part of the table reader that collects the rows under one header.
class RowReader {
 public:
  RowReader(Table table, char separator, const TableFormat& format);

  /// Takes the next lines as long as they are nothing but numbers, spelled like those before.
  void add_plain_rows(LineReader& lines);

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

 private:
  struct ColumnState {
    bool is_text = false;
    bool may_be_absent = false;
  };

  [[nodiscard]] std::size_t count_numbers() const;
  [[nodiscard]] bool has_only_its_words() const;
  double cell_value(std::size_t column, long line);
  void check_last_number(std::string_view number, Place place);
  void append_plain(std::size_t column, std::size_t rows);
  void make_room(std::size_t rows_to_come);

  Table table_;
  RowSpelling spelling_;
  bool has_sections_;
  std::vector<ColumnState> states_;
  std::vector<std::string_view> fields_;
  Fields plain_;
  std::size_t fewest_decimals_ = std::string_view::npos;
  std::size_t most_decimals_ = 0;
};

}  // namespace sheetlab::io
