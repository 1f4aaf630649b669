#include "measurement/height_map.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::measurement {

std::size_t HeightMap::count_invalid() const {
  return std::ranges::count_if(height_um, [](float height) { return std::isnan(height); });
}

double HeightMap::rms_um() const {
  const auto mean_of = [&](const auto& function) {
    double sum = 0.0;
    for (const double height : height_um) {
      sum += std::isnan(height) ? 0.0 : function(height);
    }
    return sum / static_cast<double>(height_um.size() - count_invalid());
  };
  const double mean_um = mean_of([](double height) { return height; });
  return std::sqrt(mean_of([&](double height) { return (height - mean_um) * (height - mean_um); }));
}

}  // namespace sheetlab::measurement
