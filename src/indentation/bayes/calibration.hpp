#pragma once

#include "indentation/bayes/surrogate.hpp"
#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// The rig with its compliance, tip radius and friction set to the 90 % intervals that indents in a reference block
/// of known flow curve give. Without a curve, the compliance stays as it is. Throws Refusal if nothing fits.
[[nodiscard]] measurement::Rig calibrate(const Evidence& evidence, const material::FlowCurve& reference,
                                         const measurement::Rig& rig, const Surrogate& surrogate, std::uint64_t seed);

}  // namespace sheetlab::indentation
