#pragma once

#include <vector>

namespace sheetlab::indentation::weld {

/// Indices in the order of rising place.
[[nodiscard]] std::vector<int> order_by(const std::vector<double>& places_mm);

/// Places that differ by less than this are one.
constexpr double same_place_mm = 1e-6;

struct Partition {
  std::vector<double> borders_mm;
  double sum_of_squares = 0.0;
};

/// The least-squares staircases with 0 to `most_borders` borders, by dynamic programming (Bellman 1961). Borders are
/// tried at no more than `most_cuts` places, which bounds the time.
[[nodiscard]] std::vector<Partition> best_partitions(const std::vector<double>& places_mm,
                                                     const std::vector<double>& values, int most_borders,
                                                     int most_cuts);

}  // namespace sheetlab::indentation::weld
