#pragma once

#include <span>

namespace sheetlab::learn {

struct MannWhitney {
  double u = 0.0;  ///< In how many pairs the first sample's value is the greater; a tie counts half.
  double p = 1.0;  ///< Two-sided.
};

/// Mann and Whitney (1947): whether one sample tends to lie above the other. Exact for up to 40 values without ties;
/// otherwise the normal approximation, corrected for ties and continuity. Neither sample may be empty.
[[nodiscard]] MannWhitney mann_whitney(std::span<const double> first, std::span<const double> second);

}  // namespace sheetlab::learn
