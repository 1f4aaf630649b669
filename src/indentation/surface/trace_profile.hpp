#pragma once

#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// The profile from a full trace (any level and tilt, the indent anywhere), or from one side with the axis at x = 0.
/// It keeps the trace's own spacing, and is levelled as levelled() says. One side shows its tilt only if it reaches
/// beyond 6 indent radii; a shorter one is taken as it is.
/// Throws Refusal if there is no indent, too little around it, or no symmetry.
[[nodiscard]] measurement::Profile profile_of(const measurement::Trace& trace);

}  // namespace sheetlab::indentation
