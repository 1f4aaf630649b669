#include "io/table_rows.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

std::size_t decimals(std::string_view number) {
  const auto mark = std::find_if(number.rbegin(), number.rend(), [](char c) { return c == '.' || c == ','; });
  return mark == number.rend() ? 0 : static_cast<std::size_t>(mark - number.rbegin());
}

}  // namespace

RowReader::RowReader(Table table, char separator, const TableFormat& format)
    : table_(std::move(table)), separator_(separator), row_(table_.columns.size()) {
  for (const Column& column : table_.columns) {
    const bool is_text = is_one_of(column.name, format.text_columns);
    states_.push_back({.is_text = is_text, .may_be_absent = is_text || is_one_of(column.name, format.ending_columns)});
    has_text_ = has_text_ || states_.back().is_text;
  }
}

bool RowReader::add_plain_row(std::string_view text, Place place) {
  if (has_text_ || decimal_mark_ == separator_) {
    return false;
  }
  const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark_);
  const char* at = text.data();
  const char* const end = at + text.size();
  const auto skip_padding = [&] {
    while (at != end && (*at == ' ' || (*at == '\t' && separator_ == ' '))) {
      ++at;
    }
  };
  std::string_view number;
  bool has_number = false;
  skip_padding();
  for (std::size_t i = 0; i < row_.size(); ++i) {
    row_[i] = missing;
    const char* const start = at;
    at = fast_float::from_chars_advanced(at, end, row_[i], options).ptr;
    number = {start, at};
    has_number = has_number || at != start;
    skip_padding();
    const bool is_last = i + 1 == row_.size();
    const bool has_separator = separator_ == ' ' ? at != start + number.size() : at != end && *at == separator_;
    if ((!has_separator && !is_last) || (number.empty() && separator_ == ' ') || std::isinf(row_[i])) {
      return false;
    }
    at += static_cast<int>(has_separator && separator_ != ' ');
    skip_padding();
  }
  if (at != end || !has_number) {
    return false;
  }
  // Sections make the rest of the file a poor guess at a short table's length.
  if (table_.rows() * row_.size() >= 10'000 && table_.rows() == table_.lines.capacity()) {
    reserve(table_.rows() + std::max(table_.rows() / 2, std::min(table_.rows() * 16, place.bytes_left / text.size())));
  }
  for (std::size_t i = 0; i < row_.size(); ++i) {
    table_.columns[i].values.push_back(row_[i]);
  }
  check_last_number(number, place);
  table_.lines.push_back(place.line);
  return true;
}

void RowReader::reserve(std::size_t rows) {
  table_.lines.reserve(rows);
  for (Column& column : table_.columns) {
    column.values.reserve(rows);
  }
}

std::size_t RowReader::count_numbers() const {
  return std::ranges::count_if(fields_, [](auto field) { return parse_number(field).has_value(); });
}

bool RowReader::looks_like_row(std::string_view text) {
  split_fields(text, separator_, fields_);
  const std::size_t width = states_.size();
  while (fields_.size() > width && fields_.back().empty()) {
    fields_.pop_back();
  }
  // People leave out trailing remarks, but a machine writes every number.
  while (fields_.size() < width && states_[fields_.size()].may_be_absent) {
    fields_.emplace_back();
  }
  if (std::vector<Column> none; is_empty() && take_unit_row(fields_, none)) {
    return false;
  }
  return parse_number(fields_.front()) || (fields_.size() >= width && count_numbers() > 0);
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
    fail(place.line, fmt::format("the row has {} values, but the table has {} columns", fields_.size(), width),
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
    if (!states_[column].first_word && !means_missing(field)) {
      states_[column].first_word = Note{line, std::string(field.substr(0, 40))};
    }
    return missing;
  }
  if (const std::size_t mark = field.find_first_of(".,"); mark != std::string_view::npos) {
    if (decimal_mark_ != 0 && decimal_mark_ != field[mark]) {
      fail(line, fmt::format("'{}' is ambiguous, because the table has both points and commas in its numbers", field),
           "use one decimal mark and no thousands separators");
    }
    decimal_mark_ = field[mark];
  }
  return *value;
}

// A file cut within its last number still has all its columns, but fewer decimals than every row before.
void RowReader::check_last_number(std::string_view number, Place place) {
  const std::size_t count = decimals(number);
  if (place.is_unterminated && table_.rows() >= 10 && count < fewest_decimals_ && fewest_decimals_ == most_decimals_) {
    fail(place.line, fmt::format("the file ends within the number '{}'", number), "it seems cut off: export it again");
  }
  fewest_decimals_ = std::min(fewest_decimals_, count);
  most_decimals_ = std::max(most_decimals_, count);
}

Table RowReader::finish() && {
  if (is_empty()) {
    fail(table_.header_line, "no rows of numbers follow the header", "export the file again, with its values");
  }
  for (std::size_t i = 0; i < states_.size(); ++i) {
    const std::optional<Note>& word = states_[i].first_word;
    // A column with no number at all holds dates or remarks; nobody asks for its values.
    if (word && std::ranges::any_of(table_.columns[i].values, [](double value) { return !std::isnan(value); })) {
      fail(word->line, fmt::format("'{}' in column {} is not a number", word->text, i + 1),
           "correct or delete the row, and write numbers without units");
    }
  }
  return std::move(table_);
}

void RowReader::fail(long line, std::string problem, std::string cure) const {
  throw InputError({.file = table_.file, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
}

}  // namespace sheetlab::io
