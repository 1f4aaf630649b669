#pragma once

#include <optional>
#include <span>

namespace sheetlab::learn {

/// What is known about one sample of a batch.
struct EmbeddingLabel {
  std::optional<int> group;   ///< Samples of one group belong together, those of different groups apart.
  float grade = 0.0F;         ///< Where the embedding's first coordinate should lie.
  float grade_weight = 0.0F;  ///< 0 where that is unknown.
};

/// The contrastive loss of Hadsell, Chopra and LeCun (2006) with margin 1, averaged over all pairs that have groups,
/// plus the weighted mean squared error of the grades. Writes the gradient by the embeddings (one row a label).
double contrastive_loss(std::span<const float> embeddings, std::span<const EmbeddingLabel> labels,
                        std::span<float> gradient);

}  // namespace sheetlab::learn
