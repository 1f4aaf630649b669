#pragma once

#include <string>

#include "forming/specimen.hpp"

namespace sheetlab::forming {

/// How far the crack passes from the apex of the dome, seen from above. Empty for a flat or uncracked specimen.
[[nodiscard]] std::optional<double> crack_from_apex_mm(const Specimen& specimen);

/// Empty for a valid test. A crack from the edge or far from the apex shows the tools, not the sheet's limit.
[[nodiscard]] std::string why_invalid(const Specimen& specimen, double farthest_from_apex_mm);

/// The point of the crack that was strained most in the last intact stage.
[[nodiscard]] Neck crack_origin(const Specimen& cracked);

}  // namespace sheetlab::forming
