#include "indentation/bayes/flexible_law.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::indentation {

// A quadratic B-spline whose end knots are doubled.
double FlexibleLaw::bend(double strain) const {
  constexpr double offset = 0.002;
  constexpr double knots_per_log = (bend_count - 1) / 6.62;
  const double place =
      std::min(std::log(static_cast<float>(strain * (1.0 / offset) + 1.0)) * knots_per_log, bend_count - 0.5001);
  const auto knot = static_cast<int>(2.0 * place + 1.0) / 2;
  const double t = place - knot;
  return 0.5 * (0.5 - t) * (0.5 - t) * bends[std::max(knot - 1, 0)] + (0.75 - t * t) * bends[knot] +
         0.5 * (0.5 + t) * (0.5 + t) * bends[std::min(knot + 1, bend_count - 1)];
}

material::Tabulated FlexibleLaw::table() const {
  material::Tabulated table;
  double stress = 0.0;
  for (int row = 0; row <= 200; ++row) {
    table.plastic_strain.push_back(0.002 * std::expm1(0.04 * row));
    stress = std::max(stress, stress_mpa(table.plastic_strain.back()));
    table.flow_stress_mpa.push_back(stress);
  }
  return table;
}

material::Swift swift_twin(const material::Voce& voce, double e0, double strain) {
  const double n = std::log(voce.stress_mpa(0.1) / voce.stress_mpa(0.002)) / std::log((e0 + 0.1) / (e0 + 0.002));
  return {voce.stress_mpa(strain) / std::pow(e0 + strain, n), e0, n};
}

material::Voce voce_at(const measurement::VocePrior& prior, const std::array<double, 4>& shares) {
  const auto at = [&](const measurement::Range& range, double share) {
    return prior.metal.empty() ? range.at(share) : range.low * std::pow(range.high / range.low, share);
  };
  return {at(prior.sigma0_mpa, shares[0]), at(prior.r0_mpa, shares[1]), at(prior.r_inf_mpa, shares[2]),
          at(prior.b, shares[3])};
}

material::Voce draw_voce(const measurement::VocePrior& prior, Random& random) {
  return voce_at(prior, {random.uniform(), random.uniform(), random.uniform(), random.uniform()});
}

}  // namespace sheetlab::indentation
