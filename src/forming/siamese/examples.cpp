#include "forming/siamese/examples.hpp"

#include <algorithm>
#include <cmath>

#include "forming/correlated_noise.hpp"
#include "forming/siamese/embedding.hpp"

namespace sheetlab::forming {
namespace {

constexpr int noise_bank_size = 512;
constexpr std::size_t extremes_per_class = 2;
constexpr float grade_weight = 20.0F;

/// Frames near the onset matter most, so they are drawn most.
std::size_t graded_frame(const Example& example, Random& random) {
  while (true) {
    const std::size_t frame = random.index(example.true_rate_ratios.size());
    if (random.uniform() < 0.12 + std::exp(-std::pow(grade_of(example.true_rate_ratios[frame]) / 0.25, 2))) {
      return frame;
    }
  }
}

void render(const Example& example, std::size_t frame, const cv::Mat2f& noise_bank, Random& random,
            std::span<float> image) {
  const Specimen& specimen = example.specimen;
  // Skipping frames stands for a slower camera.
  const FrameSpan span = specimen.span_around(frame, random.uniform() < 0.3 ? 2 : 1);
  cv::Mat2f growth =
      GrowthField(specimen.sequence, span).crop(example.true_neck.value_or(specimen.neck), View::random(random));
  // Fresh noise keeps the network from knowing a frame by its own.
  const double signal = strain_at(specimen.sequence, specimen.neck, span.to).major -
                        strain_at(specimen.sequence, specimen.neck, span.from).major;
  const cv::Point corner{static_cast<int>(random.index(noise_bank_size - growth.cols)),
                         static_cast<int>(random.index(noise_bank_size - growth.rows))};
  cv::scaleAdd(noise_bank(cv::Rect(corner, growth.size())), signal * random.log_uniform(0.003, 0.05), growth, growth);
  standardise(growth, image);
}

}  // namespace

learn::BatchSource batches_from(std::span<const Example> examples) {
  Random bank_random(0);
  const cv::Size size(noise_bank_size, noise_bank_size);
  cv::Mat2f noise_bank;
  cv::merge(std::vector<cv::Mat>{correlated_noise(size, 1.1, bank_random), correlated_noise(size, 1.1, bank_random)},
            noise_bank);
  return [examples, noise_bank](Random& random, std::span<float> images, std::span<learn::EmbeddingLabel> labels) {
    for (std::size_t slot = 0; slot < labels.size(); ++slot) {
      const Example& example = examples[random.index(examples.size())];
      const bool has_truth = !example.true_rate_ratios.empty();
      learn::EmbeddingLabel label;
      std::size_t frame = 0;
      if (has_truth && slot >= 2 * extremes_per_class) {
        frame = graded_frame(example, random);
      } else {
        label.group = static_cast<int>(slot % 2);
        frame = slot % 2 == 0 ? random.index(example.early_frames())
                              : example.specimen.last_frame() - random.index(necking_frames);
      }
      if (has_truth) {
        label.grade = grade_of(example.true_rate_ratios[frame]);
        label.grade_weight = grade_weight;
        // A test may crack with no neck, or start with one.
        if (label.group && (label.grade > 0.0F) != (label.group == 1)) {
          label.group.reset();
        }
      }
      labels[slot] = label;
      render(example, frame, noise_bank, random,
             images.subspan(slot * frame_image_shape.size(), frame_image_shape.size()));
    }
  };
}

}  // namespace sheetlab::forming
