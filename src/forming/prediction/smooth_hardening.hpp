#pragma once

#include <vector>

#include "material/hardening.hpp"

namespace sheetlab::forming {

/// A tabulated flow curve for an instability analysis, which lives on the curve's slope: straight lines between rows
/// would put a neck at every corner, and a constant stress past the last row one there. So it is a monotone cubic in
/// the logarithms, which keeps a power law exact, and it ends as a power law.
class SmoothHardening {
 public:
  explicit SmoothHardening(const material::Tabulated& curve);

  [[nodiscard]] double log_stress(double strain) const;

 private:
  std::vector<double> log_stresses_;  ///< At even steps of the strain's square root.
};

}  // namespace sheetlab::forming
