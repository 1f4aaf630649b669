#pragma once

#include <span>
#include <vector>

#include "forming/specimen.hpp"
#include "learn/siamese_training.hpp"

namespace sheetlab::forming {

/// The frames that need no expert: the first are homogeneous, and the last before a crack are necking.
constexpr std::size_t homogeneous_frames = 20;
constexpr std::size_t necking_frames = 3;

/// A specimen to learn from.
struct Example {
  Specimen specimen;
  std::vector<double> true_rate_ratios;  ///< By frame; from a simulation, or stand-ins for a user's labels.
  std::optional<Neck> true_neck;         ///< Where those ratios hold; noise may put the found neck elsewhere.
  std::string campaign;
  std::string geometry;
  int repeat = 0;  ///< Its place among the specimens of its geometry, from 1.

  /// A short test has fewer than 20, as they must stay well clear of the neck.
  [[nodiscard]] std::size_t early_frames() const {
    return std::min(homogeneous_frames, specimen.sequence.frames.size() / 3);
  }
};

/// Draws augmented frames: early and late ones for the contrastive loss and, where the truth is known, frames of any
/// phase, graded by the logarithm of their rate ratio. The examples must outlive the source.
[[nodiscard]] learn::BatchSource batches_from(std::span<const Example> examples);

}  // namespace sheetlab::forming
