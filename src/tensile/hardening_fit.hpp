#pragma once

#include <optional>

#include "material/hardening.hpp"

namespace sheetlab::tensile {

/// The plastic strain at which a yield plateau ends; 0 if the curve has none.
[[nodiscard]] double plateau_end(const material::Tabulated& flow);

/// The Voce law nearest to the whole curve.
[[nodiscard]] material::Voce fit_voce(const material::Tabulated& flow);

/// Continues a measured curve. Swift's law keeps rising and Hockett and Sherby's saturates; sheet metals mostly lie
/// between the two, so the continuation is their mean.
struct Extension {
  double from_strain = 0.0;
  material::Swift swift;
  material::HockettSherby hockett_sherby;

  [[nodiscard]] double stress_mpa(double strain) const;
  /// Half the band around that: out to both laws, and 4 % more each time the strain grows by the factor e.
  [[nodiscard]] double half_band_mpa(double strain) const;
};

/// A tensile strength that the curve does not reach, because the extensometer came off early.
struct LaterPeak {
  double rm_mpa = 0.0;
  double modulus_mpa = 0.0;
};

/// Both laws are fitted to the curve's later part, and pass through its end.
[[nodiscard]] Extension fit_extension(const material::Tabulated& flow, const std::optional<LaterPeak>& peak = {});

}  // namespace sheetlab::tensile
