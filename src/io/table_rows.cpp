#include "io/table_rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/strings.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// So many stay in the first cache until they are dealt out to the columns.
constexpr std::size_t plain_values_at_once = 1024;

std::size_t decimals_of(std::string_view number) {
  const auto mark = std::find_if(number.rbegin(), number.rend(), [](char c) { return c == '.' || c == ','; });
  return mark == number.rend() ? 0 : static_cast<std::size_t>(mark - number.rbegin());
}

}  // namespace

RowReader::RowReader(Table table, char separator, const TableFormat& format)
    : table_(std::move(table)), spelling_{table_.columns.size(), separator}, has_sections_(format.has_sections) {
  for (const Column& column : table_.columns) {
    const bool is_text = is_one_of(column.name, format.text_columns);
    states_.push_back({.is_text = is_text, .may_be_absent = is_text || is_one_of(column.name, format.ending_columns)});
  }
}

void RowReader::add_plain_rows(LineReader& lines) {
  if (spelling_.decimal_mark == spelling_.separator) {
    return;
  }
  const std::size_t width = spelling_.columns;
  const bool may_be_cut_off = !states_.back().is_text && !lines.rest().ends_with(lines.line_end());
  spelling_.line_end = lines.line_end();
  // Batches start small, since the very next line may be of another kind.
  for (std::size_t batch = 1;; batch = std::min(4 * batch, 1 + plain_values_at_once / width)) {
    const auto [rows, bytes] = read_plain_rows(lines.rest(), spelling_, batch, plain_);
    if (rows == 0) {
      return;
    }
    const std::size_t first = table_.rows();
    if (first + rows > table_.lines.capacity()) {
      make_room(std::max(rows, lines.rest().size() * rows / bytes));
    }
    for (std::size_t i = 0; i < width; ++i) {
      append_plain(i, rows);
    }
    for (std::size_t row = 1; row <= rows && may_be_cut_off && fewest_decimals_ >= most_decimals_; ++row) {
      check_last_number(plain_.text(row * width - 1), {});
    }
    table_.lines.resize(first + rows);
    std::iota(table_.lines.begin() + static_cast<long>(first), table_.lines.end(), lines.line() + 1);
    lines.skip(bytes, static_cast<long>(rows));
  }
}

void RowReader::append_plain(std::size_t column, std::size_t rows) {
  if (states_[column].is_text) {
    for (std::size_t row = 0; row < rows; ++row) {
      table_.columns[column].texts.emplace_back(plain_.text(row * spelling_.columns + column));
    }
    return;
  }
  std::vector<double>& values = table_.columns[column].values;
  const std::size_t first = values.size();
  values.resize(first + rows);
  for (std::size_t row = 0; row < rows; ++row) {
    values[first + row] = plain_.values[row * spelling_.columns + column];
  }
}

void RowReader::make_room(std::size_t rows_to_come) {
  // Sections make the rest of the file a poor guess at a short table's length.
  const std::size_t rows =
      table_.rows() + std::clamp(rows_to_come + rows_to_come / 8, table_.rows() / 2, 128 * table_.rows() + 64);
  table_.lines.reserve(rows);
  for (std::size_t i = 0; i < states_.size(); ++i) {
    states_[i].is_text ? table_.columns[i].texts.reserve(rows) : table_.columns[i].values.reserve(rows);
  }
}

std::size_t RowReader::count_numbers() const {
  return std::ranges::count_if(fields_, [](auto field) { return parse_number(field).has_value(); });
}

bool RowReader::looks_like_row(std::string_view text) {
  split_fields(text, spelling_.separator, fields_);
  const std::size_t width = states_.size();
  while (fields_.size() > width && fields_.back().empty()) {
    fields_.pop_back();
  }
  const bool is_whole = fields_.size() == width;
  // People leave out trailing remarks, but a machine writes every number.
  while (fields_.size() < width && states_[fields_.size()].may_be_absent) {
    fields_.emplace_back();
  }
  if (std::vector<Column> none; is_empty() && take_unit_row(fields_, none)) {
    return false;
  }
  return parse_number(fields_.front()) || (fields_.size() >= width && count_numbers() > 0) ||
         (is_whole && has_only_its_words());
}

// Such a row must not pass for a footer, and be lost.
bool RowReader::has_only_its_words() const {
  bool has_words = false;
  for (std::size_t i = 0; i < states_.size(); ++i) {
    if (!means_missing(fields_[i]) && !states_[i].is_text) {
      return false;
    }
    has_words = has_words || !means_missing(fields_[i]);
  }
  return has_words && !has_sections_;
}

bool RowReader::fits() const {
  return fields_.size() == states_.size() &&
         count_numbers() + std::ranges::count_if(states_, &ColumnState::is_text) >= fields_.size();
}

bool RowReader::is_labelled_value() const {
  const bool is_label = std::ranges::any_of(fields_, [](auto field) { return field.ends_with(':'); }) ||
                        is_one_of(lower_case(fields_.front()), "test specimen sample indent probe messung versuch");
  return is_label && count_numbers() <= 1;
}

bool RowReader::take_units() { return is_empty() && take_unit_row(fields_, table_.columns); }

void RowReader::add_row(Place place) {
  const std::size_t width = states_.size();
  if (fields_.size() != width) {
    table_.fail(place.line, fmt::format("the row has {} values, but the table has {} columns", fields_.size(), width),
                fields_.size() < width ? "the file seems cut off or damaged: export it again"
                                       : "name every column, and with decimal commas separate them by semicolons");
  }
  for (std::size_t i = 0; i < width; ++i) {
    if (states_[i].is_text) {
      table_.columns[i].texts.push_back(field_text(fields_[i]));
    } else {
      table_.columns[i].values.push_back(cell_value(i, place.line));
    }
  }
  if (!states_.back().is_text) {
    check_last_number(fields_.back(), place);
  }
  table_.lines.push_back(place.line);
}

double RowReader::cell_value(std::size_t column, long line) {
  std::string_view field = fields_[column];
  auto value = parse_number(field);
  const auto ungrouped = value ? std::nullopt : without_thousands_marks(field);
  if (ungrouped && (value = parse_number(*ungrouped))) {
    field = *ungrouped;
  }
  if (!value) {
    if (!table_.columns[column].first_word && !means_missing(field)) {
      table_.columns[column].first_word = Note{line, std::string(field.substr(0, 40))};
    }
    return missing;
  }
  if (const std::size_t mark = field.find_first_of(".,"); mark != std::string_view::npos) {
    if (spelling_.decimal_mark != 0 && spelling_.decimal_mark != field[mark]) {
      table_.fail(line,
                  fmt::format("'{}' is ambiguous, because the table has both points and commas in its numbers", field),
                  "use one decimal mark and no thousands separators");
    }
    spelling_.decimal_mark = field[mark];
  }
  return *value;
}

// A file cut within its last number still has all its columns, but fewer decimals than every row before.
void RowReader::check_last_number(std::string_view number, Place place) {
  const std::size_t count = decimals_of(number);
  if (place.is_unterminated && table_.rows() >= 10 && count < fewest_decimals_ && fewest_decimals_ == most_decimals_) {
    table_.fail(place.line, fmt::format("the file ends within the number '{}'", number),
                "it seems cut off: export it again");
  }
  fewest_decimals_ = std::min(fewest_decimals_, count);
  most_decimals_ = std::max(most_decimals_, count);
}

Table RowReader::finish() && {
  if (is_empty()) {
    table_.fail(table_.header_line, "no rows of numbers follow the header", "export the file again, with its values");
  }
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const std::optional<Note>& word = table_.columns[i].first_word;
    // A column with no number at all holds dates or remarks; nobody asks for its values.
    if (word && std::ranges::any_of(table_.columns[i].values, [](double value) { return !std::isnan(value); })) {
      table_.fail(word->line, fmt::format("'{}' in column {} is not a number", word->text, i + 1),
                  "correct or delete the row, and write numbers without units");
    }
  }
  return std::move(table_);
}

}  // namespace sheetlab::io
