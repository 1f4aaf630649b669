#pragma once

#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// Representative stress and strain (Tabor 1951) along force-depth curves, joined by a power law.
[[nodiscard]] IndentResult estimate_tabor(const Evidence& evidence, const measurement::Rig& rig,
                                          const EstimatorOptions& options);

}  // namespace sheetlab::indentation
