#pragma once

#include <string>

#include "measurement/indent.hpp"

/// The last step from a trace or a height map to a profile.
namespace sheetlab::indentation {

/// Shifts the profile so that its outermost 15 % lie at height 0. Within about 5 indent radii that part is still
/// slightly raised or sunk, so level a model over the same radii before comparing.
/// Throws Refusal unless the profile shows one indent with some surface around it.
[[nodiscard]] measurement::Profile levelled(measurement::Profile profile);

/// Where the wall, continued from its upper half, reaches height 0. Unlike the crest, sink-in has this too.
[[nodiscard]] double wall_radius_um(const measurement::Profile& profile);

[[noreturn]] void refuse_for_lack_of_indent(const std::string& source);
[[noreturn]] void refuse_for_lack_of_surroundings(const std::string& source);

}  // namespace sheetlab::indentation
