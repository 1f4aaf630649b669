#pragma once

#include <Eigen/Core>

#include "core/random.hpp"

/// A network with one hidden tanh layer and linear outputs, trained by Levenberg-Marquardt. A row is one sample.
namespace sheetlab::learn {

struct SmallNetwork {
  Eigen::MatrixXd hidden;  ///< (inputs + 1) x units; the last row is the bias.
  Eigen::MatrixXd output;  ///< (units + 1) x outputs.

  [[nodiscard]] Eigen::MatrixXd predict(const Eigen::MatrixXd& inputs) const;
};

struct Samples {
  Eigen::MatrixXd inputs;
  Eigen::MatrixXd targets;
};

struct SmallNetworkOptions {
  int hidden_units = 10;
  int most_epochs = 300;
  int patience = 20;  ///< Epochs without a better validation error.
};

/// Stops early on `validation` and returns the weights that were best on it. Without validation samples it uses
/// Bayesian regularisation instead (MacKay 1992). Inputs and targets should be of order 1.
[[nodiscard]] SmallNetwork train_small_network(const Samples& training, const Samples& validation,
                                               const SmallNetworkOptions& options, Random& random);

/// Half the gradient of the summed squared error, and its Gauss-Newton matrix. The weights are `hidden`, then `output`,
/// each column by column.
struct NormalEquations {
  Eigen::MatrixXd matrix;
  Eigen::VectorXd gradient;
};
[[nodiscard]] NormalEquations normal_equations(const SmallNetwork& network, const Samples& samples);

}  // namespace sheetlab::learn
