#pragma once

#include <optional>

#include "io/table.hpp"

/// What a tensile export says besides its measured columns.
namespace sheetlab::io {

struct SpecimenSize {
  std::optional<double> area_mm2;
  std::optional<double> gauge_length_mm;
  std::optional<double> width_mm;
};

/// From lines above the table such as "Probendicke a0: 1,5 mm". A value without its unit does not count.
[[nodiscard]] SpecimenSize stated_size(const Table& table);

/// A Zwick .TRA file writes no units. If the table is from one, this supplies them, and returns the area that its
/// columns imply, if they do.
std::optional<double> complete_zwick_tra(Table& table);

}  // namespace sheetlab::io
