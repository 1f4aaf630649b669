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
    fail(header_line, fmt::format("several columns are called '{}'", named.front()->name), "keep one of them");
  }
  return named.empty() ? nullptr : named.front();
}

bool Table::has(std::string_view names) const { return !find_all(names).empty(); }

const std::vector<double>& Table::numbers(const Column& column) const {
  if (column.first_word) {
    fail(column.first_word->line,
         fmt::format("'{}' in the column '{}' is not a number", column.first_word->text, column.title),
         "write plain numbers, with the unit in the header");
  }
  return column.values;
}

double Table::factor_to(const Column& column, std::string_view unit) const {
  const auto factor = unit_factor(column.unit, unit);
  if (!factor) {
    fail(header_line,
         column.unit.empty()
             ? fmt::format("the column '{}' has no unit", column.title)
             : fmt::format("the column '{}' has the unit '{}', which does not fit", column.title, column.unit),
         fmt::format("write it like '{} [{}]', with one of {}", column.name, unit, units_like(unit)));
  }
  return factor.value_or(1.0);
}

std::vector<double> Table::values_in(const Column& column, std::string_view unit) const {
  std::vector<double> values = numbers(column);
  const double factor = factor_to(column, unit);
  for (double& value : values) {
    value *= factor;
  }
  return values;
}

void Table::fail(long line, std::string problem, std::string cure) const {
  throw InputError({.file = file, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
}

}  // namespace sheetlab::io
