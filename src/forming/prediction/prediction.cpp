#include "forming/prediction/prediction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"

namespace sheetlab::forming {

FlowVariants::FlowVariants(const measurement::FlowResult& flow) {
  const std::vector<double>& strains = flow.curve.plastic_strain;
  for (const std::vector<double>& draw : flow.draws_mpa) {
    curves.push_back({strains, draw});
  }
  if (!curves.empty() || flow.low_mpa.empty()) {
    // Of 39 draws, the second from each end marks 5 %.
    outside = std::max<std::size_t>((curves.size() + 1) / 20, 1) - 1;
    return;
  }
  // From one edge at a strain of 0.02 to the other at 0.5, or along one edge.
  for (const auto& [early, late] : {std::pair{-1.0, 1.0}, {1.0, -1.0}, {-1.0, -1.0}, {1.0, 1.0}}) {
    material::Tabulated& curve = curves.emplace_back(flow.curve);
    for (std::size_t i = 0; i < strains.size(); ++i) {
      const double side =
          std::lerp(early, late, std::clamp(std::log((strains[i] + 1e-9) / 0.02) / std::log(25.0), 0.0, 1.0));
      curve.flow_stress_mpa[i] =
          std::lerp(curve.flow_stress_mpa[i], side > 0.0 ? flow.high_mpa[i] : flow.low_mpa[i], std::abs(side));
    }
  }
}

std::pair<double, double> FlowVariants::band(std::vector<double> values, double middle) const {
  std::ranges::sort(values);
  return {std::min(values.at(outside), middle), std::max(values.at(values.size() - 1 - outside), middle)};
}

void require_within(const char* method, const char* what, double value, double low, double high, const char* cure) {
  if (!(value >= low && value <= high)) {
    throw Refusal(
        {.problem = fmt::format("{} is {:.3g}, and {} holds from {:g} to {:g}", what, value, method, low, high),
         .cure = cure});
  }
}

}  // namespace sheetlab::forming
