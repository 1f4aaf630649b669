#pragma once

#include "forming/siamese/frame_image.hpp"
#include "forming/siamese/model.hpp"
#include "learn/conv_pass.hpp"

namespace sheetlab::forming {

/// Runs from -0.5 for even straining, over 0 at the onset, to 0.5 at 16 times. So the two ends are the margin apart.
[[nodiscard]] float grade_of(double rate_ratio);

/// The network's embedding of the growth over a span. Training makes its first coordinate the grade, which is
/// repeated as a last one.
[[nodiscard]] Eigen::VectorXd describe(learn::ConvPass& single_frame_pass, const Specimen& specimen,
                                       const FrameSpan& span);

/// One column a frame, smoothed over time. The last coordinate moves to the grade of the measured rate ratio as far
/// as that is steady: the network sees through noise and bands, but the measurement is sharper.
struct Embeddings {
  Eigen::MatrixXd unaltered;
  std::vector<Eigen::MatrixXd> augmented;  ///< In each, every frame has a random view.
};

[[nodiscard]] Embeddings embed_frames(const NeckingModel& model, const Specimen& specimen,
                                      std::size_t augmented_views = 0, std::uint64_t seed = 0);

}  // namespace sheetlab::forming
