#pragma once

#include <cstdint>
#include <vector>

#include "fem/membrane/membrane.hpp"

namespace sheetlab::fem::membrane {

struct NakajimaTest {
  Blank blank;
  double friction = 0.03;
  double imperfection = 0.005;          ///< The thickness field's standard deviation, as a share of the thickness.
  double imperfection_length_mm = 2.5;  ///< Its correlation falls to 1/e over this distance.
  /// The sheet cracks where its plastic strain is this far above that 5 mm to both sides. This only ends the test.
  double crack_excess = 0.45;
  double punch_speed_mm_per_s = 1.5;
  double frames_per_s = 20.0;
  double most_travel_mm = 58.0;
  double inertia = 1e-3;  ///< See static_travel_mm.

  /// Throws InputError naming the value and its range.
  void validate() const;
};

struct NakajimaRun {
  enum class End { cracked, stopped, diverged };
  Mesh mesh;
  std::vector<std::vector<Point>> frames;  ///< Node positions, from the flat blank to the last intact frame.
  End end = End::stopped;
};

/// Stretches a blank with a random thickness field over the punch until it cracks.
[[nodiscard]] NakajimaRun run_nakajima(const NakajimaTest& test, const SheetMaterial& sheet, std::uint64_t seed);

}  // namespace sheetlab::fem::membrane
