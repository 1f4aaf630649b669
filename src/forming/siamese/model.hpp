#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "forming/siamese/frame_image.hpp"
#include "io/files.hpp"
#include "learn/conv_pass.hpp"
#include "learn/logistic_step.hpp"

namespace sheetlab::forming {

/// Where the phases lie among the embeddings. A frame's score is its embedding along `axis`.
struct PhaseScale {
  std::vector<float> axis;
  learn::LogisticStep transition;  ///< The probability that the homogeneous phase is over.
  learn::LogisticStep necking;
  bool calibrated = false;  ///< Whether true onsets placed the boundaries.

  /// The probability of each phase (row) for each embedding (column).
  [[nodiscard]] Eigen::MatrixXd phases(const Eigen::MatrixXd& embeddings) const;
};

struct NeckingModel {
  std::string trunk;
  learn::ConvNetwork network;
  PhaseScale scale;
  std::string provenance;  ///< What it was trained on, in words.

  /// The large trunk runs in bfloat16 where that is faster; the compact one gains too little.
  [[nodiscard]] bool reduced_precision() const { return trunk != "compact"; }

  [[nodiscard]] static NeckingModel decode(const io::File& file);
  [[nodiscard]] std::string encode() const;
};

/// Runs from -0.5 for even straining, over 0 at the onset, to 0.5 at 16 times. So the two ends are the margin apart.
[[nodiscard]] float grade_of(double rate_ratio);

/// The network's embedding of the growth over a span. Training makes its first coordinate the grade, which is
/// repeated as a last one.
[[nodiscard]] Eigen::VectorXd describe(learn::ConvPass& single_frame_pass, const Specimen& specimen,
                                       const FrameSpan& span, const View& view = {});

/// One column a frame, smoothed over time. The last coordinate moves to the grade of the measured rate ratio as far
/// as that is steady: the network sees through noise and bands, but the measurement is sharper.
/// Without `random` the frames are unaltered, with it each gets a random view.
[[nodiscard]] Eigen::MatrixXd embed_frames(learn::ConvPass& single_frame_pass, const Specimen& specimen,
                                           Random* random = nullptr);

}  // namespace sheetlab::forming
