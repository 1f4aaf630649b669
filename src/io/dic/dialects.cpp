#include "io/dic/dialects.hpp"

#include <fmt/core.h>

#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/text.hpp"

namespace sheetlab::io::dic {

std::optional<Note> note_named(const Table& table, std::string_view key) {
  for (const auto& [line, text] : table.notes) {
    // A spreadsheet quotes a note and pads it with separators.
    const std::size_t first = text.find_first_not_of("#\" \t");
    const std::size_t colon = text.find(':');
    if (colon != std::string::npos && lower_case(trim(text.substr(first, colon - first))) == key) {
      return Note{line, std::string(trim(text.substr(0, text.find_last_not_of(",;|\" \t") + 1).substr(colon + 1)))};
    }
  }
  return std::nullopt;
}

std::optional<double> noted(const Table& table, std::string_view key, std::string_view unit) {
  const auto note = note_named(table, key);
  if (!note) {
    return std::nullopt;
  }
  const std::string_view value = note->text;
  const std::size_t end = std::min(value.find_first_not_of("0123456789.,+-eE"), value.size());
  const auto number = parse_number(value.substr(0, end));
  const auto factor = unit.empty() ? 1.0 : unit_factor(trim(value.substr(end)), unit);
  if (!number || !factor || *number < 0.0 || *number > 1e12) {
    table.fail(note->line, fmt::format("cannot read the {} '{}'", key, value),
               fmt::format("write it like '{}'", trim(fmt::format("# {}: 1 {}", key, unit))));
  }
  return *number * *factor;
}

void take_strains(const Table& table, const Column& major, const Column& minor, std::optional<StrainMeasure> stated,
                  StageColumns& columns) {
  if (lower_case(major.unit) != lower_case(minor.unit)) {
    table.fail(table.header_line, fmt::format("the strains have the units '{}' and '{}'", major.unit, minor.unit),
               "give both in [log] or in [%]");
  }
  columns.major = table.numbers(major);
  columns.minor = table.numbers(minor);
  columns.scale = stated_scale(table, major, stated);
}

}  // namespace sheetlab::io::dic
