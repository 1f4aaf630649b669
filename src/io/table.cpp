#include "io/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/text.hpp"

namespace sheetlab::io {

const Column* Table::find(std::string_view names, std::string_view unit) const {
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    std::vector<const Column*> named;
    for (const Column& column : columns) {
      if (column.name == name) {
        named.push_back(&column);
      }
    }
    if (named.empty()) {
      continue;
    }
    if (named.size() > 1) {
      std::erase_if(named, [&](const Column* column) { return !unit_factor(column->unit, unit); });
    }
    if (named.size() != 1) {
      throw InputError({.file = file,
                        .line = header_line,
                        .problem = fmt::format("several columns are called '{}'", name),
                        .cure = "keep one of them"});
    }
    return named.front();
  }
  return nullptr;
}

bool Table::has(std::string_view names) const {
  return std::ranges::any_of(columns, [&](const Column& column) { return is_one_of(column.name, names); });
}

std::vector<double> Table::values_in(const Column& column, std::string_view unit) const {
  const auto factor = unit_factor(column.unit, unit);
  if (!factor) {
    throw InputError(
        {.file = file,
         .line = header_line,
         .problem = column.unit.empty() ? fmt::format("the column '{}' has no unit", column.title)
                                        : fmt::format("the column '{}' has the unit '{}', which does not fit",
                                                      column.title, column.unit),
         .cure = fmt::format("write it like '{} [{}]', with one of {}", column.name, unit, units_like(unit))});
  }
  std::vector<double> values = column.values;
  for (double& value : values) {
    value *= *factor;
  }
  return values;
}

}  // namespace sheetlab::io
