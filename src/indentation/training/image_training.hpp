#pragma once

#include <cstdint>
#include <map>

#include "indentation/paper/image_network.hpp"

namespace sheetlab::indentation {

struct LabelledView {
  IndentView view;
  material::Voce material;
};

/// An image read by a network that was trained without its material.
struct HeldOutImage {
  std::string source;
  material::Voce truth;
  material::Voce found;
};

struct ImageTrainingOptions {
  int clusters = 5;  ///< The paper's; 0 takes the number with the best silhouette.
  std::uint64_t seed = 0;
};

struct ImageTraining {
  ImageNetwork network;  ///< Trained on all the images.
  int materials = 0;
  std::string validation;  ///< How materials were left out, in words.
  std::vector<HeldOutImage> held_out;
  std::map<int, double> silhouettes;  ///< By the number of clusters.
  /// Mann-Whitney's p for each cluster against the next, over the images.
  std::vector<double> neighbour_p_values;
};

/// Trains on images of one kind, with Bayesian regularisation. Its errors come from leaving out two materials at a
/// time, each at least once; of more than 40 materials, a fifth is left out once. Throws InputError for fewer than 5.
[[nodiscard]] ImageTraining train_image_network(const std::vector<LabelledView>& images,
                                                const ImageTrainingOptions& options);

}  // namespace sheetlab::indentation
