#pragma once

#include "measurement/indent.hpp"

namespace sheetlab::indentation {

struct CleanTrace {
  measurement::Trace trace;  ///< x rises strictly.
  double noise_um = 0.0;     ///< From point to point.
};

/// Drops gaps, repeated positions, and spikes up to four points wide. Leaves all other points as they are, the sharp
/// crest of a pile-up included.
[[nodiscard]] CleanTrace without_spikes(const measurement::Trace& trace);

}  // namespace sheetlab::indentation
