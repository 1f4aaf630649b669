#pragma once

#include <optional>

#include "forming/prediction/smooth_hardening.hpp"
#include "material/yield_function.hpp"

/// Marciniak and Kuczynski (1967): a rigid-plastic sheet in plane stress necks in a groove that starts a little
/// thinner.
namespace sheetlab::forming {

struct GroovedSheet {
  SmoothHardening hardening;
  material::YieldFunction yield;
  double imperfection = 0.996;    ///< f0, the groove's thickness over the sheet's.
  double rate_sensitivity = 0.0;  ///< m, where the stress grows with the strain rate to this power.
  bool is_along_rolling = false;  ///< The major strain's direction; else it lies across.
};

/// The strain beside the groove when the groove strains 10 times as fast.
struct GrooveLimit {
  double major = 0.0;
  double minor = 0.0;
  double angle_rad = 0.0;      ///< Of the groove's normal to the major strain, before the test.
  double sheet_strain = 0.0;   ///< The equivalent strain beside the groove.
  double groove_strain = 0.0;  ///< And in it.
};

/// Minor over major strain in uniaxial tension.
[[nodiscard]] double uniaxial_path(const GroovedSheet& sheet);

/// On the straight path of minor over major strain, for one groove. Empty if the major strain reaches `cap` first.
[[nodiscard]] std::optional<GrooveLimit> limit_of_groove(const GroovedSheet& sheet, double path, double angle_rad,
                                                         double cap = 1.5);

/// The least over all angles, or over those around `near_rad`.
[[nodiscard]] std::optional<GrooveLimit> groove_limit(const GroovedSheet& sheet, double path,
                                                      std::optional<double> near_rad = {});

}  // namespace sheetlab::forming
