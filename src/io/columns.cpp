#include "io/columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/units.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {

bool Quantity::is_chosen_by_number() const {
  return !chosen_column.empty() && chosen_column.find_first_not_of("0123456789") == std::string::npos;
}

std::vector<const Column*> Quantity::all_in(const Table& table) const {
  if (is_chosen_by_number()) {
    const double number = parse_number(chosen_column).value_or(0.0);
    if (number < 1.0 || number > static_cast<double>(table.columns.size())) {
      return {};
    }
    return {&table.columns[static_cast<std::size_t>(number) - 1]};
  }
  if (chosen_column.empty()) {
    return table.find_all(names, unit);
  }
  const Column chosen = parse_title(chosen_column);
  std::vector<const Column*> found = table.find_all(chosen.name, unit);
  if (found.size() > 1 && !chosen.unit.empty()) {
    std::erase_if(found, [&](const Column* column) { return unit_factor(column->unit, chosen.unit) != 1.0; });
  }
  return found;
}

const Column& Quantity::in(const Table& table) const {
  const std::vector<const Column*> found = all_in(table);
  if (found.size() != 1) {
    table.fail(table.header_line,
               fmt::format("{} the {}", found.empty() ? "no column holds" : "several columns hold", role),
               fmt::format("keep exactly one, named like '{} [{}]'", role, unit));
  }
  return *found.front();
}

std::vector<double> Quantity::values(const Table& table, const Column& column) const {
  if (std::ranges::all_of(table.numbers(column), [](double value) { return std::isnan(value); })) {
    table.fail(table.lines.front(), fmt::format("the {} column '{}' holds no numbers", role, column.title),
               "export the file again, with its values");
  }
  if (chosen_unit.empty()) {
    if (column.unit.empty() && !unit_option.empty()) {
      table.fail(table.header_line, fmt::format("the {} column '{}' has no unit", role, column.title),
                 fmt::format("write it like '{} [{}]', or give {}", role, unit, unit_option));
    }
    return table.values_in(column, unit);
  }
  if (!unit_factor(chosen_unit, unit)) {
    throw InputError(
        {.problem = fmt::format("'{}' is no unit of {}", chosen_unit, role), .cure = "use one of " + units_like(unit)});
  }
  if (is_unit(column.unit) && unit_factor(column.unit, chosen_unit) != 1.0) {
    table.fail(
        table.header_line,
        fmt::format("the column '{}' is in {}, but {} says {}", column.title, column.unit, unit_option, chosen_unit),
        "leave the option out, or correct the header");
  }
  return table.values_in({.unit = chosen_unit, .values = column.values}, unit);
}

ColumnUse Quantity::use(const Column& column) const {
  return {.role = std::string(role),
          .title = column.title.empty() ? chosen_column : column.title,
          .unit = chosen_unit.empty() ? column.unit : chosen_unit};
}

void drop_incomplete_rows(const std::vector<std::vector<double>*>& series) {
  std::size_t kept = 0;
  for (std::size_t row = 0; row < series.front()->size(); ++row) {
    if (std::ranges::none_of(series, [&](const auto* values) { return std::isnan((*values)[row]); })) {
      for (auto* values : series) {
        (*values)[kept] = (*values)[row];
      }
      ++kept;
    }
  }
  for (auto* values : series) {
    values->resize(kept);
  }
}

void make_peak_positive(std::vector<double>& values) {
  double peak = 0.0;
  for (const double value : values) {
    peak = std::abs(value) > std::abs(peak) ? value : peak;
  }
  for (double& value : values) {
    value = peak < 0.0 ? -value : value;
  }
}

}  // namespace sheetlab::io
