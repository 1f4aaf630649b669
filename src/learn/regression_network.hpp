#pragma once

#include <Eigen/Core>
#include <vector>

#include "core/random.hpp"

/// A smooth multilayer network for many-to-many regression. A column is one sample.
namespace sheetlab::learn {

struct RegressionNetwork {
  /// Each is outputs x (inputs + 1), the last column being the bias. All but the last end in a smooth ramp.
  std::vector<Eigen::MatrixXf> layers;

  [[nodiscard]] Eigen::MatrixXf predict(const Eigen::MatrixXf& inputs) const;
  /// Changes the last layer alone towards a few better targets, by ridge regression. `stiffness` is the weight, in
  /// samples, of leaving it as it is.
  void adapt(const Eigen::MatrixXf& inputs, const Eigen::MatrixXf& targets, double stiffness);
  /// The gradient, layer by layer, of the mean Huber loss, which is quadratic for errors below `huber`.
  [[nodiscard]] std::vector<Eigen::MatrixXf> gradient(const Eigen::MatrixXf& inputs, const Eigen::MatrixXf& targets,
                                                      float huber) const;
};

struct RegressionOptions {
  std::vector<int> hidden_units{128, 128, 128};
  int steps = 100'000;
  int batch = 128;
  float learning_rate = 4e-3F;
  float weight_decay = 0.02F;
  /// Targets are weighted by their spread, but no more than one with this spread.
  float least_target_spread = 0.03F;
};

/// AdamW with a cosine schedule. It scales inputs and targets itself, and folds the scaling into the result.
[[nodiscard]] RegressionNetwork train_regression(const Eigen::MatrixXf& inputs, const Eigen::MatrixXf& targets,
                                                 const RegressionOptions& options, Random& random);

}  // namespace sheetlab::learn
