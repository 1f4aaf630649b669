#include "indentation/flow_summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "core/series.hpp"
#include "learn/least_squares.hpp"
#include "material/tensile_properties.hpp"

namespace sheetlab::indentation {
using measurement::Estimate;
using measurement::FlowResult;
namespace {

material::Voce nearest_voce(const material::Tabulated& curve, double supported_strain) {
  const double top_mpa = curve.stress_mpa(supported_strain);
  const auto voce = [](const std::vector<double>& p) { return material::Voce{p[0], p[1], p[2], p[3]}; };
  const auto misfits = [&](const std::vector<double>& parameters) {
    std::vector<double> shares;
    for (const double root : linspace(0.0, 1.0, 40)) {
      const double strain = root * root * supported_strain;
      shares.push_back(voce(parameters).stress_mpa(strain) / curve.stress_mpa(strain) - 1.0);
    }
    return shares;
  };
  const double yield_mpa = curve.stress_mpa(0.0);
  return voce(learn::fit_least_squares(misfits, {{yield_mpa, 0.0, 2.0 * top_mpa},
                                                 {0.3 * top_mpa, 0.0, 2.0 * top_mpa / supported_strain},
                                                 {0.6 * (top_mpa - yield_mpa) + 0.01 * top_mpa, 0.0, 2.0 * top_mpa},
                                                 {8.0 / supported_strain, 1.0, 200.0 / supported_strain}})
                  .parameters);
}

Estimate interval_of(const std::vector<double>& values) {
  return {median(values), quantile(values, 0.05), quantile(values, 0.95)};
}

/// Few curves stand best for many if they are spread evenly over the hardening.
std::vector<std::vector<double>> even_draws(const std::vector<material::Tabulated>& curves) {
  constexpr std::size_t count = 39;
  std::vector<std::pair<double, std::size_t>> order;
  for (std::size_t i = 0; i < curves.size(); ++i) {
    order.emplace_back(curves[i].stress_mpa(0.2) / curves[i].stress_mpa(0.06), i);
  }
  std::ranges::sort(order);
  std::vector<std::vector<double>> draws;
  for (std::size_t k = 1; k <= count; ++k) {
    draws.push_back(curves[order[k * order.size() / (count + 1)].second].flow_stress_mpa);
  }
  return draws;
}

}  // namespace

material::Tabulated continued(const StressOfStrain& law, double supported_strain, const Continuation& onwards) {
  const double joint_mpa = law(supported_strain);
  const double exponent =
      std::max(std::log(joint_mpa / law(0.9 * supported_strain)) / -std::log(0.9) + onwards.extra_exponent, 0.0);
  material::Tabulated curve{.plastic_strain = measurement::result_strains()};
  double stress_mpa = 0.0;
  for (const double strain : curve.plastic_strain) {
    if (strain <= supported_strain) {
      stress_mpa = std::max(stress_mpa, law(strain));
    } else {
      // Hockett-Sherby's exponent and rate are typical of sheet steel: it saturates at a strain of about 1.
      constexpr double power = 0.7;
      constexpr double rate = 4.0;
      const double joint = rate * std::pow(supported_strain, power);
      const double saturating = 1.0 - exponent / (power * joint) * std::expm1(joint - rate * std::pow(strain, power));
      stress_mpa = std::max(stress_mpa, joint_mpa * std::lerp(saturating, std::pow(strain / supported_strain, exponent),
                                                              onwards.swift_share));
    }
    curve.flow_stress_mpa.push_back(stress_mpa);
  }
  return curve;
}

FlowResult point_result(const material::Tabulated& curve, double supported_strain, double modulus_mpa) {
  const auto tensile = material::tensile_properties(curve, modulus_mpa);
  FlowResult result{.voce = nearest_voce(curve, supported_strain),
                    .rp02_mpa = {tensile.rp02_mpa},
                    .rm_mpa = {tensile.rm_mpa},
                    .uniform_elongation = Estimate{tensile.uniform_elongation},
                    .curve = curve,
                    .supported_strain = supported_strain,
                    .modulus_mpa = modulus_mpa};
  if (std::log1p(tensile.uniform_elongation) > supported_strain) {
    result.warnings.push_back(
        fmt::format("Rm and the uniform elongation lie past the strain of {:.2g} that this indent reaches; a deeper "
                    "indent would fix them better",
                    supported_strain));
  }
  return result;
}

FlowResult interval_result(const std::vector<material::Tabulated>& curves, double supported_strain,
                           double modulus_mpa) {
  material::Tabulated middle = curves.front();
  std::vector<double> low_mpa(middle.plastic_strain.size());
  std::vector<double> high_mpa = low_mpa;
  parallel_for(low_mpa.size(), [&](std::size_t row) {
    std::vector<double> values(curves.size());
    std::ranges::transform(curves, values.begin(), [&](const auto& curve) { return curve.flow_stress_mpa[row]; });
    middle.flow_stress_mpa[row] = median(values);
    low_mpa[row] = quantile(values, 0.05);
    high_mpa[row] = quantile(values, 0.95);
  });
  std::vector<double> rp02_mpa(curves.size());
  std::vector<double> rm_mpa = rp02_mpa;
  std::vector<double> elongation = rp02_mpa;
  parallel_for(curves.size(), [&](std::size_t i) {
    const auto tensile = material::tensile_properties(curves[i], modulus_mpa);
    rp02_mpa[i] = tensile.rp02_mpa;
    rm_mpa[i] = tensile.rm_mpa;
    elongation[i] = tensile.uniform_elongation;
  });
  FlowResult result = point_result(middle, supported_strain, modulus_mpa);
  result.low_mpa = std::move(low_mpa);
  result.high_mpa = std::move(high_mpa);
  result.draws_mpa = even_draws(curves);
  result.rp02_mpa = interval_of(rp02_mpa);
  result.rm_mpa = interval_of(rm_mpa);
  result.uniform_elongation = interval_of(elongation);
  return result;
}

}  // namespace sheetlab::indentation
