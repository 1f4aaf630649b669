#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/table.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr double missing = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t longest_header = 10'000;
constexpr std::size_t most_notes = 200'000;

bool is_blank(std::string_view line) { return line.find_first_not_of(" \t,;|\"\x1a") == npos; }

bool means_missing(std::string_view field) {
  return field.empty() || is_one_of(lower_case(field), "nan -nan na n/a #n/a #nv null none - -- --- *** bad");
}

std::size_t decimals(std::string_view number) {
  const std::size_t mark = number.find_first_of(".,");
  return mark == npos ? 0 : number.size() - mark - 1;
}

struct Header {
  Table table;
  char separator = ',';
};

std::optional<Header> match_header(std::string_view line, const TableFormat& format) {
  std::vector<std::string_view> fields;
  // Without a header, "1,5 2,5" is two numbers, so spaces go before commas.
  for (const char separator : std::string_view(format.is_header ? "\t;,| " : "\t; ,|")) {
    Header header{.separator = separator};
    if (format.is_header) {
      if (line.size() <= longest_header && (separator == ' ' || line.find(separator) != npos)) {
        header.table.columns = parse_header(line, separator);
        if (format.is_header(header.table)) {
          return header;
        }
      }
      continue;
    }
    split_fields(line, separator, fields);
    fields.resize(fields.size() - static_cast<std::size_t>(fields.back().empty()));
    if (fields.size() > 1 && std::ranges::all_of(fields, [](auto f) { return parse_number(f) || means_missing(f); })) {
      header.table.columns.resize(fields.size());
      return header;
    }
  }
  return std::nullopt;
}

/// Collects the rows under one header.
class RowReader {
 public:
  RowReader(Header header, const TableFormat& format)
      : table_(std::move(header.table)), separator_(header.separator), marks_(table_.columns.size()) {
    for (const Column& column : table_.columns) {
      is_text_.push_back(is_one_of(column.name, format.text_columns));
    }
  }

  /// Whether the line is a row, sound or damaged, rather than a remark.
  bool looks_like_row(std::string_view line) {
    split_fields(line, separator_, fields_);
    if (parse_number(fields_.front())) {
      return true;
    }
    const auto numbers = std::ranges::count_if(fields_, [](auto field) { return parse_number(field).has_value(); });
    return numbers > 0 && fields_.size() >= table_.columns.size();
  }

  bool take_units() { return table_.rows() == 0 && take_unit_row(fields_, table_.columns); }

  /// Adds the line that looks_like_row() saw last.
  void add_row(long line, bool is_unterminated) {
    const std::size_t width = table_.columns.size();
    while (fields_.size() > width && fields_.back().empty()) {
      fields_.pop_back();
    }
    // People leave out trailing remarks, but a machine writes every number.
    while (fields_.size() < width && is_text_[fields_.size()]) {
      fields_.emplace_back();
    }
    if (fields_.size() != width) {
      fail(line, fmt::format("the row has {} values, but the table has {} columns", fields_.size(), width),
           fields_.size() < width ? "the file seems cut off or damaged: export it again"
                                  : "name every column, and with decimal commas separate them by semicolons");
    }
    for (std::size_t i = 0; i < width; ++i) {
      if (is_text_[i]) {
        table_.columns[i].texts.push_back(field_text(fields_[i]));
      } else {
        table_.columns[i].values.push_back(cell_value(i, line));
      }
    }
    if (!is_text_.back()) {
      check_last_number(line, is_unterminated);
    }
    table_.lines.push_back(line);
  }

  Table finish() && {
    if (table_.rows() == 0) {
      fail(table_.header_line, "no rows of numbers follow the header", "export the file again, with its values");
    }
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Marks& marks = marks_[i];
      // A column with no number at all holds dates or remarks; nobody asks for its values.
      if (marks.first_word && marks.has_number) {
        fail(marks.first_word->line, fmt::format("'{}' in column {} is not a number", marks.first_word->text, i + 1),
             "correct or delete the row, and write numbers without units or thousands separators");
      }
    }
    return std::move(table_);
  }

  [[noreturn]] void fail(long line, std::string problem, std::string cure) const {
    throw InputError({.file = table_.file, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
  }

 private:
  struct Marks {
    bool has_number = false;
    std::optional<Note> first_word;
  };

  double cell_value(std::size_t column, long line) {
    const std::string_view field = fields_[column];
    const auto value = parse_number(field);
    if (!value) {
      if (!marks_[column].first_word && !means_missing(field)) {
        marks_[column].first_word = Note{line, std::string(field.substr(0, 40))};
      }
      return missing;
    }
    marks_[column].has_number = true;
    for (const char letter : field) {
      if ((letter == '.' || letter == ',') && letter != std::exchange(decimal_mark_, letter) && ++mark_changes_ > 1) {
        fail(line, fmt::format("'{}' is ambiguous, because the table has both points and commas in its numbers", field),
             "use one decimal mark and no thousands separators");
      }
    }
    return *value;
  }

  /// A file cut within its last number still has all its columns, but fewer decimals than every row before.
  void check_last_number(long line, bool is_unterminated) {
    const std::size_t count = decimals(fields_.back());
    if (is_unterminated && table_.rows() >= 10 && count < fewest_decimals_ && fewest_decimals_ == most_decimals_ &&
        fields_.back() != "0") {
      fail(line, fmt::format("the file ends within the number '{}'", fields_.back()),
           "it seems cut off: export it again");
    }
    fewest_decimals_ = std::min(fewest_decimals_, count);
    most_decimals_ = std::max(most_decimals_, count);
  }

  Table table_;
  char separator_;
  std::vector<bool> is_text_;
  std::vector<Marks> marks_;
  std::vector<std::string_view> fields_;
  char decimal_mark_ = 0;
  int mark_changes_ = 0;
  std::size_t fewest_decimals_ = npos;
  std::size_t most_decimals_ = 0;
};

}  // namespace

std::vector<Table> read_tables(const File& file, const TableFormat& format) {
  const std::string text = decode_text(file);
  const bool ends_with_line_break = text.ends_with('\n') || text.ends_with('\r');
  LineReader lines(text);
  std::vector<Table> tables;
  std::vector<Note> notes;
  std::optional<RowReader> rows;
  const auto close_table = [&] {
    if (rows) {
      tables.push_back(std::move(*rows).finish());
      rows.reset();
    }
  };
  while (const auto line = lines.next()) {
    if (is_blank(*line)) {
      continue;
    }
    const bool is_comment = trim(*line).starts_with('#') && !trim(*line).starts_with("#N");
    if (rows && !is_comment && rows->looks_like_row(*line)) {
      if (!notes.empty()) {
        rows->fail(notes.front().line, fmt::format("'{}' stands among the numbers", notes.front().text.substr(0, 40)),
                   "delete the line, or start it with #");
      }
      rows->add_row(lines.line(), lines.rest().empty() && !ends_with_line_break);
    } else if (rows && !is_comment && rows->take_units()) {
      continue;
    } else if (auto header = match_header(*line, format)) {
      close_table();
      header->table.file = file.path;
      header->table.header_line = lines.line();
      header->table.notes = std::exchange(notes, {});
      rows.emplace(std::move(*header), format);
      if (!format.is_header && rows->looks_like_row(*line)) {
        rows->add_row(lines.line(), false);
      }
    } else if (!(rows && is_comment) && notes.size() < most_notes) {
      notes.push_back({lines.line(), std::string(*line)});
      if (format.has_sections) {
        close_table();
      }
    }
  }
  close_table();
  if (tables.empty()) {
    throw InputError({.file = file.path,
                      .line = 1,
                      .problem = format.is_header ? "no line names the columns" : "the file holds no table of numbers",
                      .cure = "give a text table with " + format.expected});
  }
  return tables;
}

Table read_table(const File& file, const TableFormat& format) {
  std::vector<Table> tables = read_tables(file, format);
  if (tables.size() > 1) {
    throw InputError({.file = file.path,
                      .line = tables[1].header_line,
                      .problem = "a second table starts here",
                      .cure = "save each table in a file of its own"});
  }
  return std::move(tables.front());
}

bool has_table(const File& file, const TableFormat& format) {
  const std::string text = decode_text(file);
  LineReader lines(text);
  while (const auto line = lines.next()) {
    if (lines.line() > static_cast<long>(most_notes)) {
      break;
    }
    if (!is_blank(*line) && match_header(*line, format)) {
      return true;
    }
  }
  return false;
}

}  // namespace sheetlab::io
