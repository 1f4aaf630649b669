#pragma once

#include <vector>

#include "io/table.hpp"

/// What the makers' exports of force-depth curves say outside their tables.
namespace sheetlab::io {

/// Whether the tables come from a Fischerscope.
[[nodiscard]] bool is_fischerscope(const std::vector<Table>& tables);
/// Supplies the units that it does not write. Throws InputError if the last test is cut off.
void complete_fischerscope(std::vector<Table>& tables, const File& file);

/// Throws InputError if a Hysitron file announces more points than the table has.
void check_announced_points(const Table& table);

}  // namespace sheetlab::io
