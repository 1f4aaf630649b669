#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/table.hpp"
#include "io/text.hpp"

/// How the table reader takes one line apart.
namespace sheetlab::io {

/// The next line, and with it those that a spreadsheet's quoted cell runs on into.
[[nodiscard]] std::optional<std::string_view> next_record(LineReader& lines);

/// Splits into trimmed fields without their quotes. A space as the separator stands for any run of white space.
void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields);

/// Whether the field is empty, or one of the ways to write "no value".
[[nodiscard]] bool means_missing(std::string_view field);

/// For a field that is no plain number: "1.050,5" as "1050,5". Empty unless a mark parts digits into groups of three.
[[nodiscard]] std::optional<std::string> without_thousands_marks(std::string_view field);

/// A field's text, with doubled quotes made single.
[[nodiscard]] std::string field_text(std::string_view field);

/// A column's name and unit from its title.
[[nodiscard]] Column parse_title(std::string title);

/// The columns that a header line names.
[[nodiscard]] std::vector<Column> parse_header(std::string_view line, char separator);

/// If the fields are a row of units, gives them to the columns and returns true.
bool take_unit_row(const std::vector<std::string_view>& fields, std::vector<Column>& columns);

}  // namespace sheetlab::io
