#include "material/tensile_properties.hpp"

#include <cmath>

namespace sheetlab::material {

TensileProperties tensile_properties(const FlowCurve& curve, double modulus_mpa) {
  const auto engineering_mpa = [&](double plastic_strain) {
    const double stress_mpa = curve.stress_mpa(plastic_strain);
    return stress_mpa * std::exp(-plastic_strain - stress_mpa / modulus_mpa);
  };
  // A scan finds the highest of several maxima, and two finer scans around it close in.
  double peak_strain = 0.5;
  double peak_mpa = 0.0;
  for (const double step : {1e-2, 2e-4, 4e-6}) {
    const double centre = peak_strain;
    for (int i = -50; i <= 50; ++i) {
      const double strain = centre + i * step;
      const double stress_mpa = strain >= 0.0 ? engineering_mpa(strain) : 0.0;
      if (stress_mpa > peak_mpa) {
        peak_mpa = stress_mpa;
        peak_strain = strain;
      }
    }
  }
  return {.rp02_mpa = engineering_mpa(0.002), .rm_mpa = peak_mpa, .uniform_elongation = std::expm1(peak_strain)};
}

}  // namespace sheetlab::material
