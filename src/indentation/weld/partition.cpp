#include "indentation/weld/partition.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sheetlab::indentation::weld {
namespace {

/// A possible border, with the sums over all points before it.
struct Cut {
  double place_mm = 0.0;
  double count = 0.0;
  double sum = 0.0;
  double squares = 0.0;
};

std::vector<Cut> possible_cuts(const std::vector<double>& places_mm, const std::vector<double>& values, int most_cuts) {
  const std::vector<int> order = order_by(places_mm);
  const double stride = std::ceil(static_cast<double>(order.size()) / most_cuts);
  std::vector<Cut> cuts(1);
  Cut running;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const double gap_mm = i == 0 ? 0.0 : places_mm[order[i]] - places_mm[order[i - 1]];
    if (gap_mm > same_place_mm && running.count >= cuts.back().count + stride) {
      running.place_mm = places_mm[order[i]] - 0.5 * gap_mm;
      cuts.push_back(running);
    }
    running.count += 1.0;
    running.sum += values[order[i]];
    running.squares += values[order[i]] * values[order[i]];
  }
  cuts.push_back(running);
  return cuts;
}

double squares_between(const Cut& from, const Cut& to) {
  return to.squares - from.squares - (to.sum - from.sum) * (to.sum - from.sum) / (to.count - from.count);
}

}  // namespace

std::vector<int> order_by(const std::vector<double>& places_mm) {
  std::vector<int> order(places_mm.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int i) { return places_mm[i]; });
  return order;
}

std::vector<Partition> best_partitions(const std::vector<double>& places_mm, const std::vector<double>& values,
                                       int most_borders, int most_cuts) {
  const std::vector<Cut> cuts = possible_cuts(places_mm, values, most_cuts);
  const int last = static_cast<int>(cuts.size()) - 1;
  const int rows = std::min(most_borders + 1, last);
  // least[k][end]: all before the cut `end`, with k borders, of which the last is at the cut before[k][end].
  std::vector least(rows, std::vector(cuts.size(), HUGE_VAL));
  std::vector before(rows, std::vector(cuts.size(), 0));
  for (int end = 1; end <= last; ++end) {
    least[0][end] = squares_between(cuts[0], cuts[end]);
    for (int start = 1; start < end; ++start) {
      const double squares = squares_between(cuts[start], cuts[end]);
      for (int k = 1; k < rows; ++k) {
        if (least[k - 1][start] + squares < least[k][end]) {
          least[k][end] = least[k - 1][start] + squares;
          before[k][end] = start;
        }
      }
    }
  }
  std::vector<Partition> partitions;
  for (int borders = 0; borders < rows; ++borders) {
    Partition partition{std::vector<double>(borders), std::max(least[borders][last], 0.0)};
    for (int k = borders, end = last; k > 0; --k) {
      end = before[k][end];
      partition.borders_mm[k - 1] = cuts[end].place_mm;
    }
    partitions.push_back(std::move(partition));
  }
  return partitions;
}

}  // namespace sheetlab::indentation::weld
