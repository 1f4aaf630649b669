#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "material/hardening.hpp"

namespace sheetlab::material {

/// What is usual for a family of sheet metals.
struct SheetMetal {
  std::string_view name;
  Elasticity elasticity;
  double density_kg_per_m3 = 0.0;
  int barlat_exponent = 0;
};

constexpr SheetMetal steel{"steel", {210e3, 0.3}, 7850.0, 6};
constexpr SheetMetal aluminium{"aluminium", {70e3, 0.33}, 2700.0, 8};

/// Throws InputError for another name than these two.
[[nodiscard]] SheetMetal metal_named(const std::string& name);

/// The family that a modulus (0 if unknown) and a tensile strength point to, if they do. Without a modulus only
/// strength tells: no aluminium sheet reaches 620 MPa, and no steel sheet stays below 260 MPa.
[[nodiscard]] std::optional<SheetMetal> likely_metal(double modulus_mpa, double rm_mpa);

}  // namespace sheetlab::material
