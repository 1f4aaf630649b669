#include "io/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/units.hpp"

namespace sheetlab::io {

std::vector<const Column*> Table::find_all(std::string_view names, std::string_view unit) const {
  std::vector<const Column*> named;
  while (!names.empty() && named.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    names.remove_prefix(std::min(name.size() + 1, names.size()));
    for (const Column& column : columns) {
      if (column.name == name) {
        named.push_back(&column);
      }
    }
  }
  const auto does_not_fit = [&](const Column* column) { return !unit_factor(column->unit, unit); };
  if (named.size() > 1 && !std::ranges::all_of(named, does_not_fit)) {
    std::erase_if(named, does_not_fit);
  }
  return named;
}

const Column* Table::find(std::string_view names, std::string_view unit) const {
  const std::vector<const Column*> named = find_all(names, unit);
  if (named.size() > 1) {
    throw InputError({.file = file,
                      .line = header_line,
                      .problem = fmt::format("several columns are called '{}'", named.front()->name),
                      .cure = "keep one of them"});
  }
  return named.empty() ? nullptr : named.front();
}

bool Table::has(std::string_view names) const { return !find_all(names).empty(); }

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
