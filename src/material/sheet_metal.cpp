#include "material/sheet_metal.hpp"

#include "core/errors.hpp"
#include "core/strings.hpp"

namespace sheetlab::material {

SheetMetal metal_named(const std::string& name) {
  if (!is_one_of(lower_case(name), "steel aluminium aluminum")) {
    throw InputError({.problem = "the metal '" + name + "' is unknown", .cure = "take steel or aluminium"});
  }
  return lower_case(name) == "steel" ? steel : aluminium;
}

std::optional<SheetMetal> likely_metal(double modulus_mpa, double rm_mpa) {
  constexpr double strongest_aluminium_mpa = 620.0;
  constexpr double softest_steel_mpa = 260.0;
  if (modulus_mpa > 150e3 || (modulus_mpa == 0.0 && rm_mpa > strongest_aluminium_mpa)) {
    return steel;
  }
  const bool is_light = modulus_mpa > 55e3 && modulus_mpa < 85e3 && rm_mpa < strongest_aluminium_mpa;
  return is_light || (modulus_mpa == 0.0 && rm_mpa < softest_steel_mpa) ? std::optional(aluminium) : std::nullopt;
}

}  // namespace sheetlab::material
