#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.hpp"

/// The one table reader behind every text format. It copes with any common separator, decimal commas, quotes, titles,
/// comments, empty rows, and units in the header or in a row below it.
namespace sheetlab::io {

/// A line above a table.
struct Note {
  long line = 0;
  std::string text;
};

struct Column {
  std::string title;  ///< As written.
  /// The title without its unit, in lower case, words joined by '_': "Major strain [%]" is major_strain.
  std::string name;
  std::string unit;  ///< From "[um]", "(um)", "/ um", "in um", "_um" or a row of units; empty if none is given.
  std::vector<double> values;      ///< NaN for an empty cell, and for "nan", "n/a" and the like.
  std::vector<std::string> texts;  ///< In place of `values`, for TableFormat::text_columns.
  std::optional<Note> first_word;  ///< The first cell that is neither a number nor empty.
};

struct Table {
  std::filesystem::path file;
  long header_line = 0;
  std::vector<Note> notes;  ///< Since the start of the file or the table before.
  std::vector<Column> columns;
  std::vector<long> lines;  ///< Where each row stands in the file.

  [[nodiscard]] std::size_t rows() const { return lines.size(); }

  /// The column with the earliest of `names` (separated by spaces), or null. Of several with that name it takes the
  /// one whose unit converts to `unit`; if that does not decide, it throws InputError.
  [[nodiscard]] const Column* find(std::string_view names, std::string_view unit = {}) const;
  /// The same, but where the unit does not decide it gives them all.
  [[nodiscard]] std::vector<const Column*> find_all(std::string_view names, std::string_view unit = {}) const;
  [[nodiscard]] bool has(std::string_view names) const;

  /// Throws InputError if the column holds words, such as numbers with their units.
  [[nodiscard]] const std::vector<double>& numbers(const Column& column) const;
  /// Throws InputError if the column's own unit is missing or does not convert.
  [[nodiscard]] double factor_to(const Column& column, std::string_view unit) const;
  [[nodiscard]] std::vector<double> values_in(const Column& column, std::string_view unit) const;

  [[noreturn]] void fail(long line, std::string problem, std::string cure) const;
};

struct TableFormat {
  /// Recognises the header among a file's lines; the table it is shown has columns but no rows yet. Leave it empty
  /// to start at the first row of numbers; lines just above it that have as many fields then name the columns.
  std::function<bool(const Table&)> is_header;
  std::string expected;      ///< What the header should name, for a message: "force [N] and depth [um]".
  std::string text_columns;  ///< Names of columns that hold words, separated by spaces.
  /// Whether text may end a table, as in exports with several sections. Otherwise text between rows is an error.
  bool has_sections = false;
  std::string ending_columns;  ///< Names of columns whose cells may be left out at the end of a row.
};

/// Every table of the format in the file; at least one, each with rows. Throws InputError with the line at fault.
[[nodiscard]] std::vector<Table> read_tables(const File& file, const TableFormat& format);

/// The same for a file that must hold exactly one.
[[nodiscard]] Table read_table(const File& file, const TableFormat& format);

/// Whether the file has a header of the format within its first 2 MB. Reads no rows.
[[nodiscard]] bool has_table(const File& file, const TableFormat& format);

/// The first table as far as the file's first 2 MB hold it; empty if there is none or it is faulty.
[[nodiscard]] std::optional<Table> preview_table(const File& file, const TableFormat& format);

}  // namespace sheetlab::io
