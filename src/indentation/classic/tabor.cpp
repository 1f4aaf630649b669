#include "indentation/classic/tabor.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/curve_branches.hpp"
#include "indentation/flow_summary.hpp"
#include "indentation/repeats.hpp"

namespace sheetlab::indentation {
using measurement::Rig;
namespace {

/// A depth without the frame's share and the surface's elastic sag (Oliver and Pharr 1992).
struct Indent {
  double force_n, contact_depth_mm;
};

std::vector<Indent> indents_along(const CurveBranches& curve, const Rig& rig) {
  if (curve.unloadings.empty()) {
    throw InputError({.file = curve.source,
                      .problem = "the curve has no unloading, which Tabor's method needs",
                      .cure = "export the whole test, or use --method bayes"});
  }
  const double frame_um_per_n = 1e-3 * rig.compliance_nm_per_n.middle();
  const auto indent_at = [&](double force_n, const CurveBranches::Unloading& unloading) {
    const double sag_um =
        0.75 * unloading.peak_force_n * (unloading.fit.slope_um_per_n(unloading.peak_force_n) - frame_um_per_n);
    // Below an unloading's own peak, the sag goes with force over contact radius, so about with the root of the force.
    const double depth_um = curve.loading.depth_um(force_n) - curve.zero_um() - frame_um_per_n * force_n -
                            sag_um * std::sqrt(force_n / unloading.peak_force_n);
    return Indent{force_n, 1e-3 * depth_um};
  };
  std::vector<Indent> indents;
  for (const auto& unloading : curve.unloadings) {
    for (const double share : linspace(1.0, 0.2, curve.unloadings.size() < 4 ? 9 : 1)) {
      indents.push_back(indent_at(share * unloading.peak_force_n, unloading));
    }
  }
  return indents;
}

struct PowerLaw {
  std::vector<double> log_strain, log_stress;
  double exponent = 0.0;

  [[nodiscard]] double stress_mpa(double strain) const {
    return std::exp(mean(log_stress) + exponent * (std::log(strain) - mean(log_strain)));
  }
};

/// The points for a given hardening exponent, and the exponent that they show in turn.
PowerLaw represent(const std::vector<Indent>& indents, const Rig& rig, double exponent) {
  const double radius_mm = rig.tip_radius_mm.middle();
  // Pile-up and mean pressure over a rigid-plastic power law (Hill, Storakers and Zdunek 1989).
  constexpr double constraint = 3.07;
  const double pile_up = 2.5 * (2.0 - exponent) / (4.0 + exponent);
  // A cone strains alike at every depth, so only the rounded end of a Rockwell tip counts.
  const double deepest_mm = (rig.shape == measurement::TipShape::sphere ? 0.6 : 0.16) * radius_mm;
  PowerLaw law;
  for (const auto& [force_n, depth_mm] : indents) {
    if (const double cap_mm = pile_up * depth_mm; cap_mm > 0.0 && cap_mm < deepest_mm) {
      const double contact_mm = std::sqrt(cap_mm * (2.0 * radius_mm - cap_mm));
      law.log_strain.push_back(std::log(0.2 * contact_mm / radius_mm));
      law.log_stress.push_back(std::log(force_n / (constraint * std::numbers::pi * contact_mm * contact_mm)));
    }
  }
  if (law.log_strain.size() < 4) {
    throw Refusal({.problem = "too little of the curve lies on the tip's sphere and is plastic",
                   .cure = "check the rig, or use --method bayes"});
  }
  law.exponent = correlation(law.log_strain, law.log_stress) * standard_deviation(law.log_stress) /
                 standard_deviation(law.log_strain);
  return law;
}

PowerLaw fit_power_law(const std::vector<Indent>& indents, const Rig& rig) {
  PowerLaw law = represent(indents, rig, 0.15);
  for (int iteration = 0; iteration < 20; ++iteration) {
    law = represent(indents, rig, std::clamp(law.exponent, 0.0, 0.6));
  }
  if (!measurement::Range{-0.1, 0.7}.holds(law.exponent)) {
    throw Refusal({.problem = "the curve does not follow a metal's hardening",
                   .cure = "check the tip's radius and the frame compliance"});
  }
  law.exponent = std::max(law.exponent, 0.0);
  return law;
}

}  // namespace

IndentResult estimate_tabor(const Evidence& evidence, const Rig& rig, const EstimatorOptions& /*options*/) {
  if (!evidence.profiles.empty() || !evidence.diameters.empty() || !evidence.hardnesses.empty()) {
    throw InputError({.problem = "Tabor's method reads force-depth curves only",
                      .cure = "leave the other evidence out, or use --method bayes"});
  }
  const std::vector<CurveBranches> curves = split_curves(evidence, rig);
  std::vector<Indent> indents;
  std::vector<double> strengths;
  std::vector<std::string> sources;
  for (const CurveBranches& curve : curves) {
    const std::vector<Indent> own = indents_along(curve, rig);
    indents.insert(indents.end(), own.begin(), own.end());
    strengths.push_back(fit_power_law(own, rig).stress_mpa(0.08));
    sources.push_back(curve.source);
  }
  SpotScatter().add_repeats(strengths, sources, evidence.is_one_zone);
  const PowerLaw law = fit_power_law(indents, rig);
  const double edge_sine = std::exp(std::ranges::max(law.log_strain)) / 0.2;
  const double edge_mm = edge_sine * rig.tip_radius_mm.middle();
  if (rig.coating_um > 5.0 * edge_mm || rig.thickness_mm < 4.0 * edge_mm || rig.edge_distance_mm < 5.0 * edge_mm) {
    throw Refusal(
        {.problem = "Tabor's method cannot allow for this coating, thickness or edge", .cure = "use --method bayes"});
  }
  // The power law is over total strain, and starts where it meets the elastic line.
  const double modulus_mpa = rig.elasticity.modulus_mpa;
  const double yield_strain = std::pow(law.stress_mpa(1.0) / modulus_mpa, 1.0 / (1.0 - law.exponent));
  const double supported = 0.2 * edge_sine;
  IndentResult result{
      .flow = point_result(continued([&](double strain) { return law.stress_mpa(strain + yield_strain); }, supported),
                           supported, modulus_mpa),
      .corrections = {{"zero_point_um", curves.front().zero_um()},
                      {"compliance_nm_per_n", rig.compliance_nm_per_n.middle()}},
      .diagnostics = {{"hardening_exponent", law.exponent}, {"points", law.log_strain.size()}}};
  result.flow.warnings.emplace_back(
      "Tabor's method is rough: Rp0.2 is extrapolated along a power law; --method bayes gives intervals");
  return result;
}

}  // namespace sheetlab::indentation
