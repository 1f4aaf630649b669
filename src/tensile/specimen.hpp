#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material/hardening.hpp"
#include "measurement/tensile_test.hpp"

namespace sheetlab::tensile {

/// What one tensile test gives, after ISO 6892-1, ISO 10275 (n) and ISO 10113 (r). Elongations are plastic ratios.
struct Specimen {
  /// With no gaps in the stress. The strain starts where the elastic line meets zero stress, and is shorter than the
  /// stress if the extensometer came off early.
  measurement::TensileTest test;
  double modulus_mpa = 0.0;
  double rp02_mpa = 0.0;
  double rp02_spread_mpa = 0.0;  ///< How far other choices of the elastic range move it.
  double rm_mpa = 0.0;
  std::optional<double> upper_yield_mpa;
  std::optional<double> total_strain_at_rm;
  std::optional<double> uniform_elongation;
  double uniform_elongation_spread = 0.0;  ///< Half the range over which the force is within 0.1 % of its peak.
  std::optional<double> total_elongation;
  std::optional<double> n_value;
  std::optional<double> r_value;
  double n_from_strain = 0.0;  ///< The true plastic strains between which n and r are fitted.
  double n_to_strain = 0.0;
  material::Tabulated flow;  ///< Smoothed and never falling; it ends at the greatest force, or with the strain.
};

/// Throws Refusal if the record has no plausible elastic line, or ends before the greatest force.
[[nodiscard]] Specimen evaluate(measurement::TensileTest test);

}  // namespace sheetlab::tensile
