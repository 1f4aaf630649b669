#pragma once

#include "measurement/tensile_test.hpp"

namespace sheetlab::tensile {

struct ProofStress {
  double modulus_mpa = 0.0;
  double strain_at_zero = 0.0;  ///< Where the elastic line meets zero stress.
  double rp02_mpa = 0.0;
  double spread_mpa = 0.0;  ///< Between the elastic ranges tried.
  std::size_t row = 0;      ///< The first beyond Rp0.2.
};

/// Takes the steepest of several lines fitted between 10 and 60 % of Rp0.2: grips that settle flatten the lowest
/// range, and early yield the highest. The test has no gaps. Throws Refusal if there is no plausible line, or no yield.
[[nodiscard]] ProofStress find_proof_stress(const measurement::TensileTest& test);

}  // namespace sheetlab::tensile
