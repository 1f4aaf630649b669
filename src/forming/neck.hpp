#pragma once

#include <optional>
#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// The onset is the first frame from which the neck strains this many times as fast as the sheet beside it.
constexpr double onset_rate_ratio = 4.0;
constexpr double localized_rate_ratio = 10.0;
constexpr double side_distance_mm = 5.0;

/// The most strained of the points that grow fast in the end, and the direction of the band through it in the
/// undeformed sheet.
struct Neck {
  int column = 0;
  int row = 0;
  double angle_rad = 0.0;  ///< From the x axis.
};

struct StrainPoint {
  double major = 0.0;
  double minor = 0.0;
};

/// Looks at the growth over the last `span` frames, at points where `trusted` is not 0 (everywhere if it is empty).
/// The sequence has no lost points.
[[nodiscard]] Neck locate_neck(const measurement::StrainSequence& sequence, std::size_t span,
                               const std::vector<unsigned char>& trusted = {});

[[nodiscard]] StrainPoint strain_at(const measurement::StrainSequence& sequence, const Neck& neck, std::size_t frame);

/// The neck's gain in major strain between two frames, over the mean gain 5 mm to both sides; from 0 to 1000.
[[nodiscard]] double rate_ratio(const measurement::StrainSequence& sequence, const Neck& neck, std::size_t from,
                                std::size_t to);

/// The first place from which all values reach `level`; empty if the last does not.
[[nodiscard]] std::optional<std::size_t> first_lasting(const std::vector<double>& values, double level);

}  // namespace sheetlab::forming
