// Two rules that were fitted to measured curves of steel.
#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/line_fit.hpp"
#include "forming/prediction/prediction.hpp"
#include "material/tensile_properties.hpp"

namespace sheetlab::forming {
using measurement::StrainPoints;
namespace {

constexpr const char* other_method = "use --method mk, or measure the limits";

void require_steel(const char* method, const PredictionOptions& options, Prediction& prediction) {
  if (options.metal && options.metal->name != "steel") {
    throw Refusal({.problem = fmt::format("{} holds for steel only, and this is or looks like aluminium", method),
                   .cure = "use --method mk; or, if it is steel, give --metal steel"});
  }
  if (!options.metal) {
    prediction.warnings.emplace_back("the sheet is taken to be steel; the rule is far too high for aluminium");
  }
}

double exponent_of(const material::Tabulated& curve, double from, double to) {
  std::vector<double> log_strains = linspace(std::log(from), std::log(to), 30);
  std::vector<double> log_stresses(log_strains.size());
  std::ranges::transform(log_strains, log_stresses.begin(),
                         [&](double x) { return std::log(curve.stress_mpa(std::exp(x))); });
  return fit_straight_line(log_strains, log_stresses).slope;
}

constexpr double highest_keeler_exponent = 0.21;
constexpr double thickest_keeler_mm = 3.1;

double keeler_plane_strain(double exponent, double thickness_mm) {
  return std::log1p((23.3 + 14.17 * std::min(thickness_mm, thickest_keeler_mm)) / 100.0 *
                    std::clamp(exponent, 0.001, highest_keeler_exponent) / 0.21);
}

/// From uniaxial tension at constant thinning, then with a slope of 0.6 in engineering strain up to equibiaxial
/// tension.
StrainPoints keeler_curve(double plane_strain) {
  StrainPoints points;
  for (const double minor : linspace(-plane_strain, 0.0, 5)) {
    points.add(minor, plane_strain - minor);
  }
  points.minor.back() = 0.0;
  const double equibiaxial = std::log((std::exp(plane_strain) - 0.6) / 0.4);
  for (int step = 1; step <= 10; ++step) {
    const double minor = equibiaxial * step / 10.0;
    points.add(minor, std::log(std::exp(plane_strain) + 0.6 * std::expm1(minor)));
  }
  return points;
}

}  // namespace

Prediction predict_keeler(const measurement::FlowResult& flow, const PredictionOptions& options) {
  constexpr const char* name = "Keeler and Brazier's rule";
  Prediction prediction;
  require_steel(name, options, prediction);
  require_within(name, "the thickness in mm", options.thickness_mm, 0.3, 4.5, "measure the limits");
  require_within(name, "Rm in MPa", flow.rm_mpa.value, 150.0, 900.0, other_method);
  const double uniform =
      std::log1p(material::tensile_properties(flow.curve, material::steel.elasticity.modulus_mpa).uniform_elongation);
  require_within(name, "the uniform strain", uniform, 0.04, 0.35, other_method);
  const double to = std::min(uniform, 0.2);
  const double from = std::min(0.1, to / 2.0);
  const double exponent = exponent_of(flow.curve, from, to);
  const double plane_strain = keeler_plane_strain(exponent, options.thickness_mm);
  prediction.curve = {keeler_curve(plane_strain)};
  if (const FlowVariants variants(flow); !variants.curves.empty()) {
    std::vector<double> limits(variants.curves.size());
    std::ranges::transform(variants.curves, limits.begin(), [&](const auto& curve) {
      return keeler_plane_strain(exponent_of(curve, from, to), options.thickness_mm);
    });
    const auto [low, high] = variants.band(limits, plane_strain);
    prediction.curve.low = keeler_curve(low);
    prediction.curve.high = keeler_curve(high);
  }
  prediction.extrapolated_share.assign(prediction.curve.major.size(),
                                       std::clamp((to - flow.supported_strain) / (to - from), 0.0, 1.0));
  prediction.figures = {{"hardening_exponent", exponent}, {"exponent_from_strain", from}, {"exponent_to_strain", to}};
  for (const auto& [holds, text] :
       {std::pair{exponent > highest_keeler_exponent, "the hardening exponent is capped at 0.21"},
        {options.thickness_mm > thickest_keeler_mm, "the thickness is capped at 3.1 mm"},
        {flow.rm_mpa.value > 650.0, "the rule holds for only some steels of this strength"}}) {
    prediction.warnings.insert(prediction.warnings.end(), static_cast<std::size_t>(holds), text);
  }
  return prediction;
}

Prediction predict_abspoel(const measurement::FlowResult& flow, const PredictionOptions& options) {
  constexpr const char* name = "Abspoel's rule";
  if (!options.a80_percent) {
    throw InputError({.problem = "Abspoel's rule needs the total elongation A80, which no flow curve holds",
                      .cure = "measure it over 80 mm and give --a80 PERCENT; the uniform elongation cannot stand in"});
  }
  Prediction prediction;
  require_steel(name, options, prediction);
  const double t = options.thickness_mm;
  const double a80 = *options.a80_percent;
  const double least = options.least_a80_percent.value_or(a80);
  const auto [r0, r45, r90] = options.r_values.value_or(material::RValues{});
  const double r = (r0 + 2.0 * r45 + r90) / 4.0;
  require_within(name, "the thickness in mm", t, 0.2, 3.1, other_method);
  require_within(name, "A80 in %", a80, 5.0, 55.0, "give it in per cent, or use --method mk");
  require_within(name, "the least A80 in %", least, 5.0, a80, "give it in per cent");
  require_within(name, "the mean r-value", r, 0.5, 3.5, other_method);
  require_within(name, "Rm in MPa", flow.rm_mpa.value, 150.0, 1300.0, other_method);

  const double q = 0.797 * std::pow(r, 0.701);
  const double length = (0.0626 * std::pow(a80, 0.567) + (t - 1.0) * (0.12 - 0.0024 * a80)) / std::hypot(1.0, q);
  const double capped_t = std::min(t, (1.5 - 0.00215 * least) / (0.6 + 0.00285 * least));
  const double intermediate = 0.0062 * a80 + 0.18 + 0.0027 * a80 * (capped_t - 1.0);
  const double equibiaxial = 0.00215 * least + 0.25 + 0.00285 * least * capped_t;
  prediction.curve = {measurement::in_rising_order(
      {{-q * length, 0.0, 0.75 * intermediate, equibiaxial},
       {(1.0 + q) * length, 0.0084 * a80 + 0.0017 * a80 * (t - 1.0), intermediate, equibiaxial}})};
  prediction.extrapolated_share.assign(prediction.curve.major.size(), 0.0);
  prediction.figures = {{"a80_percent", a80}, {"least_a80_percent", least}, {"mean_r_value", r}};
  prediction.warnings.emplace_back("the rule does not use the flow curve, so it has no band");
  if (!options.r_values) {
    prediction.warnings.emplace_back("no r-values are given, so the left side is that of r = 1");
  }
  if (t > 1.3) {
    prediction.warnings.emplace_back("above 1.3 mm, published forms of the rule differ on the right side");
  }
  return prediction;
}

}  // namespace sheetlab::forming
