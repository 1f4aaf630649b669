#pragma once

#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// Samples the materials and corrections that explain the evidence, with a surrogate in the solver's place.
[[nodiscard]] IndentResult estimate_bayes(const Evidence& evidence, const measurement::Rig& rig,
                                          const EstimatorOptions& options);

}  // namespace sheetlab::indentation
