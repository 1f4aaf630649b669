#pragma once

#include <vector>

#include "core/random.hpp"
#include "forming/neck.hpp"
#include "forming/simulation/virtual_dic.hpp"

namespace sheetlab::forming {

/// Appends one to three frames in which a crack runs along the neck: points on it are lost, and those beside it jump.
void add_crack_frames(CleanMeasurement& seen, const Neck& neck, Random& random);

/// The stages as a real system gives them: with noise, lost points, outliers at the edges and, if asked for, PLC bands.
[[nodiscard]] std::vector<measurement::DicStage> with_faults(CleanMeasurement seen, const DicOptions& options,
                                                             Random& random);

}  // namespace sheetlab::forming
