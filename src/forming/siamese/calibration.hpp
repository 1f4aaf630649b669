#pragma once

#include <span>

#include "forming/siamese/examples.hpp"
#include "forming/siamese/model.hpp"

namespace sheetlab::forming {

/// Places the phases among a trained network's embeddings, from examples it did not learn from. With true rate
/// ratios, 50 % necking probability marks the onset. Without, the way from the early to the last frames is cut in
/// three.
[[nodiscard]] PhaseScale calibrate(const NeckingModel& model, std::span<const Example> examples);

}  // namespace sheetlab::forming
