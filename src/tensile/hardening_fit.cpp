#include "tensile/hardening_fit.hpp"

#include <algorithm>
#include <cmath>

#include "core/series.hpp"
#include "learn/least_squares.hpp"
#include "material/tensile_properties.hpp"

namespace sheetlab::tensile {
using material::HockettSherby;
using material::Swift;
using material::Tabulated;
using material::Voce;
namespace {

constexpr int fit_points = 40;

template <class MakeLaw>
auto fit_law(const MakeLaw& law_of, const std::vector<learn::Parameter>& parameters, const Tabulated& flow,
             double first_strain, const std::optional<LaterPeak>& peak) {
  const std::vector<double> strains = linspace(first_strain, flow.plastic_strain.back(), fit_points);
  const auto residuals = [&](const std::vector<double>& values) {
    const auto law = law_of(values);
    std::vector<double> misfits;
    misfits.reserve(strains.size() + 1);
    for (const double strain : strains) {
      misfits.push_back(law.stress_mpa(strain) / flow.stress_mpa(strain) - 1.0);
    }
    if (peak) {
      misfits.push_back(fit_points *
                        (material::tensile_properties(law, peak->modulus_mpa).rm_mpa / peak->rm_mpa - 1.0));
    }
    return misfits;
  };
  return law_of(learn::fit_least_squares(residuals, parameters).parameters);
}

}  // namespace

double plateau_end(const Tabulated& flow) {
  // Lueders bands run at a constant force, while the true stress still rises with the stretch.
  const auto force = [&](double strain) { return flow.stress_mpa(strain) * std::exp(-strain); };
  double end = 0.0;
  for (const double strain : flow.plastic_strain) {
    if (force(strain) > 1.015 * force(0.002)) {
      return end >= 0.006 ? end : 0.0;
    }
    end = strain;
  }
  return end >= 0.006 ? end : 0.0;
}

Voce fit_voce(const Tabulated& flow) {
  const double end_mpa = flow.flow_stress_mpa.back();
  const double yield_mpa = flow.stress_mpa(0.002);
  return fit_law(
      [](const std::vector<double>& p) {
        return Voce{p[0], p[1], p[2], std::exp(p[3])};
      },
      {{yield_mpa, 0.0, end_mpa},
       {0.3 * end_mpa, 0.0, 5.0 * end_mpa},
       {0.7 * (end_mpa - yield_mpa), 0.0, 2.0 * end_mpa},
       {std::log(30.0), 0.0, std::log(1000.0)}},
      flow, 0.0005, {});
}

double Extension::stress_mpa(double strain) const {
  return (swift.stress_mpa(strain) + hockett_sherby.stress_mpa(strain)) / 2;
}

double Extension::half_band_mpa(double strain) const {
  return std::abs(swift.stress_mpa(strain) - hockett_sherby.stress_mpa(strain)) / 2 +
         0.04 * std::log(strain / from_strain) * stress_mpa(strain);
}

Extension fit_extension(const Tabulated& flow, const std::optional<LaterPeak>& peak) {
  const double end = flow.plastic_strain.back();
  const double end_mpa = flow.flow_stress_mpa.back();
  const double first = std::clamp(1.2 * plateau_end(flow), 0.25 * end, 0.8 * end);
  // Each law's scale follows from the end point, which leaves only its shape to fit.
  const auto swift_of = [&](const std::vector<double>& p) {
    return Swift{.k_mpa = end_mpa / std::pow(std::exp(p[0]) + end, p[1]), .e0 = std::exp(p[0]), .n = p[1]};
  };
  const auto hockett_sherby_of = [&](const std::vector<double>& p) {
    const double sigma0_mpa = p[0] * end_mpa;
    const double reached = -std::expm1(-std::exp(p[1]) * std::pow(end, p[2]));
    return HockettSherby{sigma0_mpa, sigma0_mpa + (end_mpa - sigma0_mpa) / reached, std::exp(p[1]), p[2]};
  };
  return {.from_strain = end,
          .swift = fit_law(swift_of, {{std::log(0.005), std::log(1e-5), std::log(0.3)}, {0.15, 0.0, 1.0}}, flow, first,
                           peak),
          .hockett_sherby = fit_law(
              hockett_sherby_of,
              {{flow.stress_mpa(0.002) / end_mpa, 0.1, 1.0}, {std::log(5.0), 0.0, std::log(200.0)}, {0.7, 0.3, 1.0}},
              flow, first, peak)};
}

}  // namespace sheetlab::tensile
