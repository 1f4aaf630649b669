#pragma once

#include <vector>

#include "measurement/limit_curve.hpp"

namespace sheetlab::forming {

struct PartCheck {
  /// By point: the curve's major strain at the point's minor strain, less the point's own. Negative above the curve.
  std::vector<double> margins;
  std::vector<double> limits;      ///< By point: that major strain of the curve.
  std::vector<std::size_t> worst;  ///< Up to 10 points, by their margin as a share of the limit.
  std::size_t above = 0;
  std::size_t marginal = 0;     ///< Below the curve, but by less than the wanted share.
  std::size_t beyond_ends = 0;  ///< Those above or marginal whose minor strain lies outside the curve's.

  [[nodiscard]] double share(std::size_t point) const { return margins[point] / limits[point]; }
};

[[nodiscard]] PartCheck check_part(const measurement::LimitCurve& curve, const measurement::StrainPoints& strains,
                                   double wanted_share);

}  // namespace sheetlab::forming
