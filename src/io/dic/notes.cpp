#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/dic/dialects.hpp"
#include "io/text.hpp"

namespace sheetlab::io::dic {

void fail(const Table& table, long line, std::string problem, std::string cure) {
  throw InputError({.file = table.file, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
}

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
    fail(table, note->line, fmt::format("cannot read the {} '{}'", key, value),
         fmt::format("write it like '{}'", trim(fmt::format("# {}: 1 {}", key, unit))));
  }
  return *number * *factor;
}

std::optional<measurement::StrainScale> stated_scale(const Table& table, const Column& strain,
                                                     std::optional<StrainMeasure> stated) {
  if (is_one_of(lower_case(strain.unit), "log log. ln true")) {
    if (stated.value_or(StrainMeasure::log) != StrainMeasure::log) {
      fail(table, table.header_line, "the file says that its strains are logarithmic", "leave out --strain-measure");
    }
    return measurement::StrainScale{};
  }
  const auto factor = unit_factor(strain.unit, "1");
  if (!factor && !strain.unit.empty()) {
    fail(table, table.header_line, fmt::format("the strains have the unit '{}'", strain.unit),
         "give them in [log] or in [%]");
  }
  return stated && factor ? std::optional(measurement::StrainScale{*stated, static_cast<float>(*factor)})
                          : std::nullopt;
}

}  // namespace sheetlab::io::dic
