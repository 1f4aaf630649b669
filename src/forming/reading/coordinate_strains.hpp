#pragma once

#include "forming/reading/sheet_grid.hpp"

namespace sheetlab::forming {

/// Replaces the frame's strains by the principal strains of its positions, fitted over a window of about 2 mm. A
/// section gives only the strain along itself, as the major strain.
void set_strains_from_positions(const SheetGrid& grid, measurement::StrainFrame& frame);

}  // namespace sheetlab::forming
