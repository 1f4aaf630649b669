#include "measurement/rig.hpp"

#include "core/strings.hpp"
#include "material/sheet_metal.hpp"
#include "measurement/hardness.hpp"

namespace sheetlab::measurement {

void Rig::set_metal(std::string_view metal) {
  const material::SheetMetal known = material::metal_named(std::string(trim(metal)));
  prior = known.name == "steel" ? VocePrior{"steel", {80.0, 1800.0}, {50.0, 2000.0}, {60.0, 700.0}, {8.0, 200.0}}
                                : VocePrior{"aluminium", {25.0, 600.0}, {15.0, 400.0}, {20.0, 250.0}, {5.0, 80.0}};
  elasticity = known.elasticity;
}

std::optional<Rig> preset_rig(std::string_view name) {
  if (lower_case(name) == "paper") {
    return Rig{};
  }
  const auto scale = hardness_scale(name);
  if (!scale) {
    return std::nullopt;
  }
  // The standards keep an indent at least 2.5 diameters from an edge; a preset assumes that it is well clear.
  Rig rig{.shape = scale->shape,
          .tip_radius_mm = scale->tip_radius_mm,
          .force_n = scale->force_n,
          .thickness_mm = 0.0,
          .edge_distance_mm = std::max(5.0, 10.0 * scale->tip_radius_mm.middle()),
          .elasticity = {.modulus_mpa = 0.0},
          .prior = std::nullopt};
  if (rig.shape == TipShape::sphere) {
    rig.tip_elasticity = {.modulus_mpa = 620e3, .poisson = 0.22};
  }
  return rig;
}

}  // namespace sheetlab::measurement
