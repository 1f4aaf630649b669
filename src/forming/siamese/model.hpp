#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "learn/conv_network.hpp"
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

}  // namespace sheetlab::forming
