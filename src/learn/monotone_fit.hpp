#pragma once

#include <span>
#include <vector>

namespace sheetlab::learn {

/// The series that never falls and is closest to `values` in least squares (pool adjacent violators).
[[nodiscard]] inline std::vector<double> monotone_fit(std::span<const double> values) {
  struct Pool {
    double sum;
    std::size_t count;
    [[nodiscard]] double mean() const { return sum / static_cast<double>(count); }
  };
  std::vector<Pool> pools;
  for (const double value : values) {
    Pool pool{value, 1};
    for (; !pools.empty() && pools.back().mean() > pool.mean(); pools.pop_back()) {
      pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
    }
    pools.push_back(pool);
  }
  std::vector<double> fitted;
  for (const Pool& pool : pools) {
    fitted.insert(fitted.end(), pool.count, pool.mean());
  }
  return fitted;
}

}  // namespace sheetlab::learn
