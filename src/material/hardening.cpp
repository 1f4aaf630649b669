#include "material/hardening.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/series.hpp"

namespace sheetlab::material {

double Tabulated::stress_mpa(double strain) const { return interpolate(plastic_strain, flow_stress_mpa, strain); }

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
