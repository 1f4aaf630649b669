#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

namespace sheetlab {

/// A seeded random stream. Give each parallel task its own stream number, so that results do not depend on threads.
/// The standard fixes the engine but not its distributions, so those are spelled out here.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  [[nodiscard]] std::uint64_t bits() { return engine_(); }
  /// In [0, 1).
  [[nodiscard]] double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  [[nodiscard]] double uniform(double low, double high) { return low + (high - low) * uniform(); }
  [[nodiscard]] double log_uniform(double low, double high);
  [[nodiscard]] double normal(double mean = 0.0, double sd = 1.0);
  /// In [0, count).
  [[nodiscard]] std::size_t index(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }
  [[nodiscard]] std::vector<std::size_t> permutation(std::size_t count);

 private:
  std::mt19937_64 engine_;
  double spare_normal_ = 0.0;
  bool has_spare_ = false;
};

}  // namespace sheetlab
