#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "forming/siamese/frame_image.hpp"
#include "io/files.hpp"
#include "learn/conv_pass.hpp"

namespace sheetlab::forming {

/// A logistic step in the score.
struct PhaseBoundary {
  double score = 0.0;
  double width = 1.0;

  [[nodiscard]] double passed(double at) const { return 1.0 / (1.0 + std::exp((score - at) / width)); }
};

/// Where the phases lie among the embeddings. A frame's score is its embedding along `axis`.
struct PhaseScale {
  std::vector<float> axis;
  PhaseBoundary transition;
  PhaseBoundary necking;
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
