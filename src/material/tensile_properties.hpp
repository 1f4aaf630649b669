#pragma once

#include "material/hardening.hpp"

namespace sheetlab::material {

/// The engineering values that a tensile test of the material would give.
struct TensileProperties {
  double rp02_mpa = 0.0;
  double rm_mpa = 0.0;
  double uniform_elongation = 0.0;  ///< Plastic engineering strain at the greatest force (Ag), as a ratio.
};

/// Rm is the greatest force up to a true strain of 1, so the drop along a yield plateau does not count as necking.
/// As in a lab's own conversion to true stress, the section shrinks with the plastic and the elastic strain alike.
[[nodiscard]] TensileProperties tensile_properties(const FlowCurve& curve, double modulus_mpa);

}  // namespace sheetlab::material
