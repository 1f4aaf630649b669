#pragma once

#include "indentation/bayes/posterior_fit.hpp"

/// The checks that decide whether a posterior may be reported. Each throws Refusal with the likely cause and cure.
namespace sheetlab::indentation {

struct Inquiry {
  const Experiment& experiment;
  const measurement::Rig& rig;
  const Surrogate& surrogate;
};

/// Before any sampling: the tip, the indent's size, the zinc and the creep.
void check_preconditions(const Inquiry& inquiry);

/// Every range of the prior made several times as wide.
[[nodiscard]] measurement::VocePrior widened(const measurement::VocePrior& prior);

/// `rival` is the fit under the widened prior, in which the pieces of evidence may differ. Adds warnings and
/// diagnostics.
void check_fit(const Inquiry& inquiry, const PosteriorFit& fit, const PosteriorFit& rival, IndentResult& result);

}  // namespace sheetlab::indentation
