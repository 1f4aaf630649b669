#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "io/table.hpp"
#include "io/table_fields.hpp"
#include "io/table_rows.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::size_t longest_header = 10'000;
constexpr std::size_t opening_bytes = 2'000'000;
constexpr std::size_t most_notes = 200'000;

bool is_blank(std::string_view line) { return line.find_first_not_of(" \t,;|\"\x1a") == npos; }

struct Header {
  Table table;
  char separator = ',';
};

/// A row of numbers, which no header is. Telling so early keeps a file of another kind from taking long.
bool has_no_words(std::string_view line) {
  return std::ranges::all_of(line, [](char c) { return (c >= '\t' && c <= ';') || c == 'e' || c == 'E'; }) &&
         line.find_first_of("0123456789") < line.find_first_of("eE");
}

/// The words of a line like "Strain at force: 0.2 %" can look like titles.
bool is_setting(const std::vector<Column>& words) {
  return std::ranges::any_of(words,
                             [](const Column& word) { return word.title.ends_with(':') || parse_number(word.title); });
}

std::optional<Header> match_header(std::string_view line, const TableFormat& format) {
  if (format.is_header && has_no_words(line)) {
    return std::nullopt;
  }
  std::vector<std::string_view> fields;
  // Without a header, "1,5 2,5" is two numbers, so spaces go before commas.
  for (const char separator : std::string_view(format.is_header ? "\t;,| " : "\t; ,|")) {
    Header header{.separator = separator};
    if (format.is_header) {
      if (line.size() <= longest_header && (separator == ' ' || line.find(separator) != npos)) {
        header.table.columns = parse_header(line, separator);
        if (format.is_header(header.table) && !(separator == ' ' && is_setting(header.table.columns))) {
          return header;
        }
      }
      continue;
    }
    split_fields(line, separator, fields);
    fields.resize(fields.size() - static_cast<std::size_t>(fields.back().empty()));
    const auto is_value = [](auto field) { return parse_number(field) || means_missing(field); };
    const bool has_word = std::ranges::any_of(fields, [](auto field) { return !field.empty() && field != "-"; });
    if (fields.size() > 1 && has_word && std::ranges::all_of(fields, is_value)) {
      header.table.columns.resize(fields.size());
      return header;
    }
  }
  return std::nullopt;
}

/// Bare numbers may still have names and units above them.
void name_columns_from_notes(Header& header) {
  Table& table = header.table;
  std::vector<std::string_view> units;
  std::size_t place = table.notes.size();
  if (place > 1) {
    split_fields(table.notes.back().text, header.separator, units);
    std::vector<Column> none;
    if (take_unit_row(units, none)) {
      --place;
    } else {
      units.clear();
    }
  }
  if (place > 0) {
    std::vector<Column> columns = parse_header(table.notes[place - 1].text, header.separator);
    if (columns.size() == table.columns.size()) {
      take_unit_row(units, columns);
      table.columns = std::move(columns);
      table.header_line = table.notes[place - 1].line;
    }
  }
}

/// The whole lines among the file's first bytes.
std::string opening_text(const File& file) {
  // Ending at a line break leaves no character half, which would change the encoding.
  const std::string text =
      decode_text({.bytes = file.bytes.substr(0, file.bytes.find_first_of("\r\n", opening_bytes))});
  return text.substr(0, text.find_last_of("\r\n"));
}

/// Gathers a file's tables, a line at a time.
class TableCollector {
 public:
  TableCollector(const File& file, const TableFormat& format) : file_(file), format_(format) {}

  void add_plain_rows(LineReader& lines) {
    if (rows_ && notes_.empty()) {
      rows_->add_plain_rows(lines);
    }
  }

  void add_line(std::string_view text, Place place) {
    if (is_blank(text)) {
      return;
    }
    // A spreadsheet's error values (#N/A, #DIV/0!) start like comments.
    const std::string_view start = trim(text).substr(0, trim(text).find_first_of(",;\t"));
    const bool is_comment = start.starts_with('#') && !means_missing(start) && !start.ends_with('!');
    if (rows_ && !is_comment && rows_->looks_like_row(text) && !starts_section()) {
      if (!notes_.empty()) {
        throw InputError({.file = file_.path,
                          .line = notes_.front().line,
                          .problem = fmt::format("'{}' stands among the numbers", notes_.front().text.substr(0, 40)),
                          .cure = "delete the line, or start it with #"});
      }
      rows_->add_row(place);
    } else if (rows_ && !is_comment && rows_->take_units()) {
      return;
    } else if (auto header = match_header(text, format_)) {
      start_table(std::move(*header), text, place);
    } else if (!(rows_ && is_comment) && notes_.size() < most_notes) {
      notes_.push_back({place.line, std::string(text)});
    }
  }

  std::vector<Table> finish() && {
    close_table();
    return std::move(tables_);
  }

 private:
  /// After text, a line of the table's own shape continues a damaged table. Any other belongs to a new section.
  [[nodiscard]] bool starts_section() const {
    return format_.has_sections && (notes_.empty() ? rows_->is_labelled_value() : notes_.size() > 2 || !rows_->fits());
  }

  void start_table(Header header, std::string_view text, Place place) {
    // A title can read like a header, and then the true one follows before any row.
    if (rows_ && rows_->is_empty()) {
      std::vector<Note> earlier = std::move(*rows_).notes();
      notes_.insert(notes_.begin(), earlier.begin(), earlier.end());
      rows_.reset();
    }
    close_table();
    header.table.file = file_.path;
    header.table.header_line = place.line;
    header.table.notes = std::exchange(notes_, {});
    if (!format_.is_header) {
      name_columns_from_notes(header);
    }
    rows_.emplace(std::move(header.table), header.separator, format_);
    if (!format_.is_header) {
      static_cast<void>(rows_->looks_like_row(text));
      rows_->add_row(place);
    }
  }

  void close_table() {
    if (rows_) {
      tables_.push_back(std::move(*rows_).finish());
      rows_.reset();
    }
  }

  const File& file_;
  const TableFormat& format_;
  std::vector<Table> tables_;
  std::vector<Note> notes_;
  std::optional<RowReader> rows_;
};

}  // namespace

std::vector<Table> read_tables(const File& file, const TableFormat& format) {
  const std::string text = decode_text(file);
  const bool ends_with_line_break = text.ends_with('\n') || text.ends_with('\r');
  TableCollector collector(file, format);
  LineReader lines(text);
  while (const auto line = next_record(lines)) {
    collector.add_line(*line, {lines.line(), lines.rest().empty() && !ends_with_line_break});
    collector.add_plain_rows(lines);
  }
  std::vector<Table> tables = std::move(collector).finish();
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
    tables[1].fail(tables[1].header_line, "a second table starts here", "save each table in a file of its own");
  }
  return std::move(tables.front());
}

bool has_table(const File& file, const TableFormat& format) {
  const std::string text = opening_text(file);
  LineReader lines(text);
  while (const auto line = next_record(lines)) {
    if (!is_blank(*line) && match_header(*line, format)) {
      return true;
    }
  }
  return false;
}

std::optional<Table> preview_table(const File& file, const TableFormat& format) {
  try {
    return std::move(read_tables({.bytes = opening_text(file)}, format).front());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace sheetlab::io
