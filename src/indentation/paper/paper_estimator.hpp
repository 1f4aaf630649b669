#pragma once

#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// Javaheri et al. (2020): a network reads each piece of evidence, and their parameters are averaged.
[[nodiscard]] IndentResult estimate_paper(const Evidence& evidence, const measurement::Rig& rig,
                                          const EstimatorOptions& options);

}  // namespace sheetlab::indentation
