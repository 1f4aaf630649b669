#pragma once

#include "forming/necking_method.hpp"

/// From a rising signal to the neck's strains at the onset.
namespace sheetlab::forming {

/// At a place between two frames, with the number of the nearer one.
[[nodiscard]] Limit limit_at(const Specimen& specimen, double frame);

/// Where `values` reach `level` for good; empty if they do not. The onset is the first frame past the crossing, which
/// on average is half a step later. Taking that place, not the frame, keeps a slight change from moving a limit by a
/// whole step.
[[nodiscard]] std::optional<double> onset_place(const std::vector<double>& values, double level);

/// The limit at a necking probability of 50 %, and those at the other levels.
[[nodiscard]] Finding limits_by_probability(const Specimen& specimen, const std::vector<double>& necked);

}  // namespace sheetlab::forming
