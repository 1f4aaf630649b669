#include "material/flow_table.hpp"

namespace sheetlab::material {

int FlowTable::add(const FlowCurve& curve) {
  const auto first = static_cast<int>(slope_mpa.size());
  double strain = 0.0;
  double stress_mpa = curve.stress_mpa(0.0);
  for (int i = 1; i <= pieces; ++i) {
    const double next_strain = i * i / (pieces_per_root * pieces_per_root);
    const double next_mpa = i < pieces ? curve.stress_mpa(next_strain) : stress_mpa;
    slope_mpa.push_back((next_mpa - stress_mpa) / (next_strain - strain));
    intercept_mpa.push_back(stress_mpa - slope_mpa.back() * strain);
    strain = next_strain;
    stress_mpa = next_mpa;
  }
  return first;
}

}  // namespace sheetlab::material
