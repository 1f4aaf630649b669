#include "forming/part_check.hpp"

#include <algorithm>
#include <numeric>

namespace sheetlab::forming {

PartCheck check_part(const measurement::LimitCurve& curve, const measurement::StrainPoints& strains,
                     double wanted_share) {
  constexpr double least_limit = 1e-3;
  PartCheck check;
  for (std::size_t i = 0; i < strains.major.size(); ++i) {
    const auto [minor, major] = std::minmax(strains.minor[i], strains.major[i]);
    check.limits.push_back(std::max(curve.major_at(minor), least_limit));
    check.margins.push_back(check.limits.back() - major);
    if (check.share(i) < wanted_share) {
      ++(check.margins.back() < 0.0 ? check.above : check.marginal);
      check.beyond_ends += static_cast<std::size_t>(minor < curve.minor.front() || minor > curve.minor.back());
    }
  }
  std::vector<std::size_t> order(strains.major.size());
  std::iota(order.begin(), order.end(), 0);
  check.worst.resize(std::min<std::size_t>(order.size(), 10));
  std::ranges::partial_sort_copy(order, check.worst, [&](std::size_t a, std::size_t b) {
    return std::pair(check.share(a), a) < std::pair(check.share(b), b);
  });
  return check;
}

}  // namespace sheetlab::forming
