#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "material/hardening.hpp"

namespace sheetlab::measurement {

/// A quantity that is known (low = high) or lies anywhere in between.
struct Range {
  double low = 0.0;
  double high = 0.0;

  [[nodiscard]] double middle() const { return 0.5 * (low + high); }
  [[nodiscard]] double width() const { return high - low; }
  [[nodiscard]] double at(double share) const { return low + share * width(); }
  [[nodiscard]] bool holds(double value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

/// What the material may be: ranges of Voce's four parameters.
struct VocePrior {
  std::string metal;  ///< Set for the general priors, whose ranges are even in the logarithm.
  Range sigma0_mpa{340.0, 1050.0};
  Range r0_mpa{50.0, 1150.0};
  Range r_inf_mpa{170.0, 460.0};
  Range b{15.0, 115.0};
  bool operator==(const VocePrior&) const = default;
};

enum class TipShape { sphere, rockwell };

/// The indenter, the test and the specimen. The defaults are the rig of Javaheri et al. (2020).
struct Rig {
  TipShape shape = TipShape::sphere;
  Range tip_radius_mm{0.2, 0.2};
  material::Elasticity tip_elasticity{.modulus_mpa = 1140e3, .poisson = 0.07};

  double force_n = 120.0;  ///< 0 if the depth is given.
  double depth_um = 0.0;
  Range friction{0.05, 0.2};
  Range compliance_nm_per_n{0.0, 10.0};

  double thickness_mm = 2.0;      ///< 0 while it is still to be given.
  double edge_distance_mm = 3.0;  ///< The specimen's radius.
  double coating_um = 0.0;
  material::Elasticity elasticity;  ///< The modulus is 0 while the metal is still to be given.
  std::optional<VocePrior> prior = VocePrior{};

  /// Sets the general prior of "steel" or "aluminium", and that metal's elastic constants.
  void set_metal(std::string_view metal);
};

/// "paper" or a hardness scale, in any letter case.
[[nodiscard]] std::optional<Rig> preset_rig(std::string_view name);

}  // namespace sheetlab::measurement
