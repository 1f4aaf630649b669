#pragma once

#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// Least squares directly on the solver, for the hardening law that the options name. It needs no model.
[[nodiscard]] IndentResult estimate_inverse_fe(const Evidence& evidence, const measurement::Rig& rig,
                                               const EstimatorOptions& options);

}  // namespace sheetlab::indentation
