#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "forming/neck.hpp"
#include "forming/simulation/virtual_dic.hpp"

namespace sheetlab::forming {

/// What the fields show before any fault is added. A frame's number is its stage number.
struct NeckingTruth {
  Neck neck;
  std::vector<double> rate_ratios;  ///< By intact frame, from central differences.
  std::vector<StrainPoint> path;    ///< Of the neck.
  std::optional<std::size_t> onset;
  std::optional<std::size_t> localized;
  bool fractured = false;
};

struct SimulatedTest {
  std::vector<measurement::DicStage> stages;
  NeckingTruth truth;
};

[[nodiscard]] NeckingTruth necking_truth(const measurement::StrainSequence& clean);

/// Throws Refusal if the solver diverges, or the sheet cracks before there is anything to record.
[[nodiscard]] SimulatedTest simulate_test(const fem::membrane::NakajimaTest& test,
                                          const fem::membrane::SheetMaterial& sheet, const DicOptions& dic,
                                          std::uint64_t seed);

}  // namespace sheetlab::forming
