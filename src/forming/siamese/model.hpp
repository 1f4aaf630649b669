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

/// One column a frame. Without `random` the frames are unaltered, with it each gets a random view.
[[nodiscard]] Eigen::MatrixXd embed_frames(learn::ConvPass& single_frame_pass, const Specimen& specimen,
                                           Random* random = nullptr);

}  // namespace sheetlab::forming
