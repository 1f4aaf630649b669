#pragma once

#include "forming/necking_method.hpp"

namespace sheetlab::forming {

/// The mean strains of the instability zone, by frame.
struct ZoneHistory {
  std::vector<double> time_s, major, minor;

  /// Interpolated, with the number of the nearest stage.
  [[nodiscard]] Limit limit_at(const Specimen& specimen, double at_s) const;
};

/// The zone is the points within 3 mm of the neck that thin in the end at least `threshold` times as fast as the five
/// fastest (Volk and Hora 2011).
[[nodiscard]] ZoneHistory zone_history(const Specimen& specimen, double threshold = 0.55);

}  // namespace sheetlab::forming
