#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/table.hpp"

/// Finding a quantity among a table's columns, by its usual names or as the user says.
namespace sheetlab::io {

/// Which column was taken for what.
struct ColumnUse {
  std::string role;
  std::string title;
  std::string unit;
};

struct Quantity {
  std::string_view role;         ///< For messages: "force".
  std::string_view names;        ///< Column::name values, the best first, separated by spaces.
  std::string_view unit;         ///< What the values are wanted in.
  std::string_view unit_option;  ///< The option that supplies a missing unit; empty if there is none.
  std::string chosen_column;     ///< The user's title or number (from 1), which replaces `names`.
  std::string chosen_unit;       ///< The user's unit, for a column that states none.

  [[nodiscard]] bool is_chosen_by_number() const;

  /// Every column with the best name that occurs. Those whose unit fits displace the others.
  [[nodiscard]] std::vector<const Column*> all_in(const Table& table) const;
  [[nodiscard]] bool is_in(const Table& table) const { return !all_in(table).empty(); }
  /// Throws InputError unless there is exactly one.
  [[nodiscard]] const Column& in(const Table& table) const;

  /// In `unit`. Throws InputError if the column's unit is missing, does not fit, or contradicts `chosen_unit`.
  [[nodiscard]] std::vector<double> values(const Table& table, const Column& column) const;
  [[nodiscard]] std::vector<double> values(const Table& table) const { return values(table, in(table)); }
  [[nodiscard]] ColumnUse use(const Column& column) const;
};

/// Removes, from all the series, every row in which one of them has no value.
void drop_incomplete_rows(const std::vector<std::vector<double>*>& series);

/// Changes the sign of all values if the one farthest from zero is negative.
void make_peak_positive(std::vector<double>& values);

}  // namespace sheetlab::io
