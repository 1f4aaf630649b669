#include "learn/contrastive_loss.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::learn {

double contrastive_loss(std::span<const float> embeddings, std::span<const EmbeddingLabel> labels,
                        std::span<float> gradient) {
  constexpr double margin = 1.0;
  const std::size_t width = embeddings.size() / labels.size();
  const auto samples = static_cast<double>(labels.size());
  const auto grouped =
      static_cast<double>(std::ranges::count_if(labels, [](const auto& label) { return label.group.has_value(); }));
  const double pairs = grouped * (grouped - 1.0) / 2.0;
  std::ranges::fill(gradient, 0.0F);
  double loss = 0.0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const double error = embeddings[i * width] - labels[i].grade;
    loss += labels[i].grade_weight * error * error / samples;
    gradient[i * width] += static_cast<float>(2.0 * labels[i].grade_weight * error / samples);
    for (std::size_t j = 0; j < i; ++j) {
      if (!labels[i].group || !labels[j].group) {
        continue;
      }
      double squared = 1e-12;
      for (std::size_t k = 0; k < width; ++k) {
        squared += std::pow(embeddings[i * width + k] - embeddings[j * width + k], 2);
      }
      const double distance = std::sqrt(squared);
      const double excess = labels[i].group == labels[j].group ? distance : std::min(0.0, distance - margin);
      loss += excess * excess / (2.0 * pairs);
      for (std::size_t k = 0; k < width; ++k) {
        const auto pull =
            static_cast<float>(excess / (distance * pairs) * (embeddings[i * width + k] - embeddings[j * width + k]));
        gradient[i * width + k] += pull;
        gradient[j * width + k] -= pull;
      }
    }
  }
  return loss;
}

}  // namespace sheetlab::learn
