#include "measurement/flow_result.hpp"

#include <array>
#include <utility>

namespace sheetlab::measurement {

const std::vector<double>& result_strains() {
  static const std::vector<double> strains = [] {
    // Each pair is a range's end and its step, in units of 1e-4.
    constexpr std::array<std::pair<int, int>, 6> ranges{
        {{20, 5}, {100, 10}, {400, 25}, {1000, 50}, {3000, 100}, {10000, 250}}};
    std::vector<double> all{0.0};
    int strain = 0;
    for (const auto& [end, step] : ranges) {
      while (strain < end) {
        strain += step;
        all.push_back(strain / 1e4);
      }
    }
    return all;
  }();
  return strains;
}

}  // namespace sheetlab::measurement
