#pragma once

#include "indentation/paper/image_frame.hpp"
#include "indentation/paper/paper_network.hpp"

namespace sheetlab::indentation {

/// One of the paper's two networks for images, with what it takes to show it a new image.
struct ImageNetwork {
  ImageFrame frame;
  int clusters = 0;
  PaperNetwork network;
  Eigen::MatrixXd trait_range;  ///< Rows: the least and the greatest of each trait in the training.
  int images = 0;               ///< That it was trained on.
  bool is_rendered = false;
  double sigma0_error_share = 0.0;  ///< The mean, on materials left out of a training.
  double stress_error_share = 0.0;

  /// Throws Refusal for an image unlike those of the training.
  [[nodiscard]] material::Voce read(const IndentView& view) const;

  [[nodiscard]] Json to_json() const;
  [[nodiscard]] static ImageNetwork from_json(const Json& json);
};

}  // namespace sheetlab::indentation
