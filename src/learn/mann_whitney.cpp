#include "learn/mann_whitney.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "core/errors.hpp"

namespace sheetlab::learn {
namespace {

/// The orders that give each U are counted by the coefficients of the Gaussian binomial (m + n over m).
double exact_chance_of_at_most(std::size_t u, std::size_t m, std::size_t n) {
  std::vector<double> orders(m * n + 1);
  orders[0] = 1.0;
  for (std::size_t i = 1; i <= m; ++i) {
    for (std::size_t k = m * n; k >= n + i; --k) {
      orders[k] -= orders[k - n - i];
    }
    for (std::size_t k = i; k <= m * n; ++k) {
      orders[k] += orders[k - i];
    }
  }
  return std::reduce(orders.begin(), orders.begin() + u + 1) / std::reduce(orders.begin(), orders.end());
}

}  // namespace

MannWhitney mann_whitney(std::span<const double> first, std::span<const double> second) {
  ensure(!first.empty() && !second.empty(), "both samples of a rank test have values");
  std::map<double, std::pair<double, double>> counts;
  std::ranges::for_each(first, [&](double value) { ++counts[value].first; });
  std::ranges::for_each(second, [&](double value) { ++counts[value].second; });
  double u = 0.0;
  double below = 0.0;
  double ties = 0.0;
  for (const auto& [value, count] : counts) {
    u += count.first * (below + 0.5 * count.second);
    below += count.second;
    ties += std::pow(count.first + count.second, 3) - count.first - count.second;
  }
  const auto pairs = static_cast<double>(first.size() * second.size());
  const auto total = static_cast<double>(first.size() + second.size());
  const double lesser_u = std::min(u, pairs - u);
  if (ties == 0.0 && total <= 40.0) {
    return {u, std::min(2.0 * exact_chance_of_at_most(std::lround(lesser_u), first.size(), second.size()), 1.0)};
  }
  const double variance = pairs / 12.0 * (total + 1.0 - ties / (total * (total - 1.0)));
  const double gap = 0.5 * pairs - lesser_u - 0.5;
  return {u, gap > 0.0 ? std::erfc(gap / std::sqrt(2.0 * variance)) : 1.0};
}

}  // namespace sheetlab::learn
