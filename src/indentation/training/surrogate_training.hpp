#pragma once

#include <functional>

#include "indentation/bayes/surrogate.hpp"
#include "indentation/estimator.hpp"
#include "indentation/training/run_store.hpp"
#include "indentation/training/training_options.hpp"

namespace sheetlab::indentation {

struct SurrogateTraining {
  Surrogate surrogate;
  RunCounts runs;
  Figures errors;  ///< Of the surrogate and of the default mesh, against unseen runs on a finer mesh.
};

/// Trains on nine tenths of the drawn jobs and measures the error on the rest. Some are solved again on a finer mesh,
/// and `with_zinc` with a coating. Throws Refusal if too few runs succeed.
[[nodiscard]] SurrogateTraining train_surrogate(const std::function<fem::IndentJob(Random&)>& draw, bool with_zinc,
                                                const TrainingOptions& options);

}  // namespace sheetlab::indentation
