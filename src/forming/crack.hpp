#pragma once

#include <optional>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// The first frame with a crack: a patch of points that is lost at once and for good, while the sheet around it
/// strains much faster than the rest. Glare comes back, and paint flakes off where nothing else happens.
[[nodiscard]] std::optional<std::size_t> first_crack_frame(const measurement::StrainSequence& sequence);

}  // namespace sheetlab::forming
