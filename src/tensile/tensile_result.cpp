#include "tensile/tensile_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <functional>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "core/strings.hpp"

namespace sheetlab::tensile {
using measurement::Estimate;
namespace {

constexpr double machine_share = 0.01;  // A class 1 force measurement (ISO 7500-1).
constexpr double widest_strength_ratio = 1.15;

using Property = std::function<double(const Specimen&)>;

std::vector<double> values_of(const std::vector<Specimen>& specimens, const Property& property) {
  std::vector<double> values(specimens.size());
  std::ranges::transform(specimens, values.begin(), property);
  return values;
}

/// `own_spread` is what one specimen leaves open, and does not average out.
Estimate pooled(const std::vector<double>& values, double own_spread = 0.0) {
  const auto count = static_cast<double>(values.size());
  const double student = count > 1.0 ? quantile(boost::math::students_t(count - 1.0), 0.95) : 0.0;
  const double value = mean(values);
  const double half =
      std::hypot(machine_share * value, own_spread, student * standard_deviation(values) / std::sqrt(count));
  return {value, value - half, value + half};
}

void check_alike(const std::vector<Specimen>& specimens) {
  for (const auto& [name, strength] : {std::pair{"Rm", &Specimen::rm_mpa}, {"Rp0.2", &Specimen::rp02_mpa}}) {
    const auto [weakest, strongest] = std::ranges::minmax_element(specimens, {}, strength);
    if ((*strongest).*strength > widest_strength_ratio * (*weakest).*strength) {
      throw Refusal({.problem = fmt::format("{} is {:.0f} MPa in {} but {:.0f} MPa in {}, so they are not repeats",
                                            name, (*weakest).*strength, weakest->test.source, (*strongest).*strength,
                                            strongest->test.source),
                     .cure = "evaluate one material in a call"});
    }
  }
}

Estimate stress_at(const std::vector<Specimen>& specimens, double strain) {
  // Near yield the curve is steep, and depends on the elastic line as Rp0.2 does.
  const double spread_mpa = mean(values_of(specimens, &Specimen::rp02_spread_mpa)) * 0.002 / std::max(strain, 0.0005);
  // The first stretch is not measured but continued.
  const auto continued_mpa = [&](const Specimen& one) {
    return std::max(one.flow.stress_mpa(0.0005) - one.flow.stress_mpa(strain), 0.0);
  };
  return pooled(values_of(specimens, [&](const Specimen& one) { return one.flow.stress_mpa(strain); }),
                spread_mpa + mean(values_of(specimens, continued_mpa)));
}

/// As far as every specimen reaches.
material::Tabulated mean_curve(const std::vector<Specimen>& specimens) {
  const auto end_of = [](const Specimen& one) { return one.flow.plastic_strain.back(); };
  material::Tabulated curve = std::ranges::min_element(specimens, {}, end_of)->flow;
  std::ranges::transform(curve.plastic_strain, curve.flow_stress_mpa.begin(),
                         [&](double strain) { return stress_at(specimens, strain).value; });
  return curve;
}

void fill_curve(TensileResult& result, const std::vector<Specimen>& specimens) {
  measurement::FlowResult& flow = result.flow;
  for (const double strain : measurement::result_strains()) {
    const Estimate measured = stress_at(specimens, std::min(strain, flow.supported_strain));
    const bool is_beyond = strain > flow.supported_strain;
    const double stress_mpa = is_beyond ? result.extension.stress_mpa(strain) : measured.value;
    const double half_mpa = (*measured.high / measured.value - 1.0) * stress_mpa +
                            (is_beyond ? result.extension.half_band_mpa(strain) : 0.0);
    // A wide band must not suggest that the metal softens.
    const double floor_mpa = is_beyond ? flow.low_mpa.back() : 0.0;
    flow.curve.plastic_strain.push_back(strain);
    flow.curve.flow_stress_mpa.push_back(stress_mpa);
    flow.low_mpa.push_back(std::max(stress_mpa - half_mpa, floor_mpa));
    flow.high_mpa.push_back(stress_mpa + half_mpa);
  }
}

}  // namespace

TensileResult combine(const std::vector<Specimen>& specimens) {
  ensure(!specimens.empty(), "a tensile result has a specimen");
  check_alike(specimens);
  const auto mean_of = [&](const Property& property) { return mean(values_of(specimens, property)); };
  const material::Tabulated measured = mean_curve(specimens);
  TensileResult result{
      .flow = {.method = "tensile",
               .voce = fit_voce(measured),
               .rp02_mpa = pooled(values_of(specimens, &Specimen::rp02_mpa), mean_of(&Specimen::rp02_spread_mpa)),
               .rm_mpa = pooled(values_of(specimens, &Specimen::rm_mpa)),
               .supported_strain = measured.plastic_strain.back()}};
  std::optional<LaterPeak> peak;
  if (std::ranges::all_of(specimens, [](const Specimen& one) { return one.uniform_elongation.has_value(); })) {
    result.flow.uniform_elongation =
        pooled(values_of(specimens, [](const Specimen& one) { return *one.uniform_elongation; }),
               mean_of(&Specimen::uniform_elongation_spread));
  } else {
    peak = {.rm_mpa = result.flow.rm_mpa.value, .modulus_mpa = mean_of(&Specimen::modulus_mpa)};
  }
  result.extension = fit_extension(measured, peak);
  fill_curve(result, specimens);
  for (const Specimen& specimen : specimens) {
    for (const std::string& warning : specimen.test.warnings) {
      result.flow.warnings.push_back(fmt::format("{}: {}", without_folders(specimen.test.source), warning));
    }
  }
  result.flow.modulus_mpa = mean_of(&Specimen::modulus_mpa);
  return result;
}

measurement::FlowResult flow_result_of(const io::File& file, const io::TensileOptions& options) {
  return combine({evaluate(io::read_tensile_test(file, options))}).flow;
}

}  // namespace sheetlab::tensile
