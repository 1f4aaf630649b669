#pragma once

#include <Eigen/Core>
#include <vector>

#include "indentation/paper/image_frame.hpp"

namespace sheetlab::indentation {

/// An image's pixels grouped by k-means: colours by hue from deep to high, greys from light to dark.
struct ImageClusters {
  /// What the paper's network reads: each centroid's red, green and blue, or each grey's share of the pixels.
  Eigen::RowVectorXd features;
  std::vector<double> representatives;  ///< One number a cluster: its hue in degrees, or its share of the pixels.
  double silhouette = 0.0;
};

/// Starts from even steps of height or brightness, so the result needs no seed.
[[nodiscard]] ImageClusters cluster_image(const FramedImage& image, int clusters);

/// Rousseeuw (1987): the mean over the rows of (b - a) / max(a, b), where a is a row's mean distance to its own cluster
/// and b that to the nearest other. Labels count from 0.
[[nodiscard]] double mean_silhouette(const Eigen::MatrixXd& points, const std::vector<int>& labels);

}  // namespace sheetlab::indentation
