#include "material/hardening.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/series.hpp"

namespace sheetlab::material {

double Tabulated::stress_mpa(double strain) const { return interpolate(plastic_strain, flow_stress_mpa, strain); }

double Tabulated::slope_mpa(double strain) const {
  const auto above =
      static_cast<std::size_t>(std::ranges::upper_bound(plastic_strain, strain) - plastic_strain.begin());
  if (above == 0 || above == plastic_strain.size()) {
    return 0.0;
  }
  return (flow_stress_mpa[above] - flow_stress_mpa[above - 1]) / (plastic_strain[above] - plastic_strain[above - 1]);
}

void FlowCurve::validate() const {
  for (const double root : linspace(0.0, 2.0, 200)) {
    const double stress = stress_mpa(root * root);
    if (!std::isfinite(stress) || stress <= 0.0) {
      throw InputError(
          {.problem = fmt::format("the flow stress is {:g} MPa at a plastic strain of {:.3g}", stress, root * root),
           .cure = "give a flow curve that stays positive"});
    }
  }
}

}  // namespace sheetlab::material
