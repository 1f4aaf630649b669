#include "core/random.hpp"

#include <cmath>
#include <numeric>

namespace sheetlab {

Random::Random(std::uint64_t seed, std::uint64_t stream) {
  std::seed_seq words{seed, seed >> 32U, stream, stream >> 32U};
  engine_.seed(words);
}

double Random::log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }

// Marsaglia's polar method, which yields two values at a time.
double Random::normal(double mean, double sd) {
  has_spare_ = !has_spare_;
  if (!has_spare_) {
    return mean + sd * spare_normal_;
  }
  while (true) {
    const double x = uniform(-1.0, 1.0);
    const double y = uniform(-1.0, 1.0);
    const double square = x * x + y * y;
    if (square > 0.0 && square < 1.0) {
      const double scale = std::sqrt(-2.0 * std::log(square) / square);
      spare_normal_ = y * scale;
      return mean + sd * x * scale;
    }
  }
}

std::vector<std::size_t> Random::permutation(std::size_t count) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = count; i > 1; --i) {
    std::swap(order[i - 1], order[index(i)]);
  }
  return order;
}

}  // namespace sheetlab
