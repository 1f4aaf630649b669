#include "tensile/proof_stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/errors.hpp"
#include "core/line_fit.hpp"

namespace sheetlab::tensile {
using measurement::TensileTest;
namespace {

constexpr double proof_strain = 0.002;
// Wide enough for a soft machine's crosshead, and narrow enough to catch per cent taken for a ratio.
constexpr double lowest_modulus_mpa = 8e3;
constexpr double highest_modulus_mpa = 600e3;

/// Strain over stress, since the strain is the noisier. It takes the last passage through the range before the stress
/// first exceeds it.
std::optional<StraightLine> elastic_line(const TensileTest& test, double from_mpa, double to_mpa) {
  const std::span stress = std::span(test.stress_mpa).first(test.strain.size());
  const auto end = std::ranges::find_if(stress, [&](double mpa) { return mpa > to_mpa; });
  const auto start =
      std::find_if(std::reverse_iterator(end), stress.rend(), [&](double mpa) { return mpa < from_mpa; }).base();
  if (end - start < 3 || *(end - 1) - *start < 0.4 * (to_mpa - from_mpa)) {
    return std::nullopt;
  }
  const StraightLine line =
      fit_straight_line({start, end}, std::span(test.strain).subspan(start - stress.begin(), end - start));
  return line.slope > 0.0 ? std::optional(line) : std::nullopt;
}

/// Below `least_mpa` the strain may still jump as the extensometer is put on.
std::optional<ProofStress> offset_crossing(const TensileTest& test, const StraightLine& line, double least_mpa) {
  const auto plastic = [&](std::size_t i) { return test.strain[i] - line.at(test.stress_mpa[i]); };
  for (std::size_t i = 1; i < test.strain.size(); ++i) {
    if (plastic(i) >= proof_strain && plastic(i - 1) < proof_strain && test.stress_mpa[i] > least_mpa) {
      const double share = (proof_strain - plastic(i - 1)) / (plastic(i) - plastic(i - 1));
      return ProofStress{.modulus_mpa = 1.0 / line.slope,
                         .strain_at_zero = line.intercept,
                         .rp02_mpa = std::lerp(test.stress_mpa[i - 1], test.stress_mpa[i], share),
                         .row = i};
    }
  }
  return std::nullopt;
}

ProofStress steepest_below(const TensileTest& test, double yield_mpa) {
  std::vector<StraightLine> lines;
  for (const auto& [from, to] : {std::pair{0.1, 0.4}, {0.2, 0.5}, {0.3, 0.6}, {0.05, 0.8}}) {
    // The wide range serves only a record too coarse for the others.
    if (const auto line =
            to < 0.7 || lines.empty() ? elastic_line(test, from * yield_mpa, to * yield_mpa) : std::nullopt) {
      lines.push_back(*line);
    }
  }
  if (lines.empty()) {
    throw Refusal(
        {.file = test.source,
         .problem = "the record shows no elastic line",
         .cure = "export the test from its start, with the extensometer's strain and more points before yield"});
  }
  const StraightLine steepest = std::ranges::min(lines, {}, &StraightLine::slope);
  if (const double modulus_mpa = 1.0 / steepest.slope;
      modulus_mpa < lowest_modulus_mpa || modulus_mpa > highest_modulus_mpa) {
    throw Refusal(
        {.file = test.source,
         .problem = fmt::format("the elastic slope is {:.3g} GPa, which no sheet metal has", modulus_mpa / 1e3),
         .cure = "check the units, the area and the gauge length"});
  }
  std::optional<ProofStress> proof = offset_crossing(test, steepest, 0.3 * yield_mpa);
  if (!proof) {
    throw Refusal({.file = test.source,
                   .problem = "the strain ends before 0.2 % plastic strain",
                   .cure = "export the whole test, and leave the extensometer on past yield"});
  }
  for (const StraightLine& line : lines) {
    proof->spread_mpa =
        std::max(proof->spread_mpa,
                 std::abs(offset_crossing(test, line, 0.3 * yield_mpa).value_or(*proof).rp02_mpa - proof->rp02_mpa));
  }
  return *proof;
}

}  // namespace

ProofStress find_proof_stress(const TensileTest& test) {
  // Annealed metals yield at a third of their strength or so, and the first range must stay elastic.
  // It must also lie above the preload.
  const double rm_mpa = std::ranges::max(test.stress_mpa);
  ProofStress proof{.rp02_mpa = std::max(0.6 * rm_mpa, std::min(4.0 * test.stress_mpa.front(), rm_mpa))};
  for (int pass = 0; pass < 3; ++pass) {
    proof = steepest_below(test, proof.rp02_mpa);
  }
  return proof;
}

}  // namespace sheetlab::tensile
