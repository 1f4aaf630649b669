#pragma once

#include <Eigen/Core>
#include <vector>

namespace sheetlab::learn {

struct OneClassOptions {
  double outlier_share = 0.05;  ///< Of the normal samples; nu in Schoelkopf et al. (2001).
  double gamma = 1.0;           ///< The kernel is exp(-gamma |a - b|^2).
};

/// Trains a one-class support vector machine on the columns of `normal`, and gives its decision value for each column
/// of `queries`: positive inside the normal samples, and falling outside them.
[[nodiscard]] std::vector<double> one_class_scores(const Eigen::MatrixXd& normal, const Eigen::MatrixXd& queries,
                                                   const OneClassOptions& options);

}  // namespace sheetlab::learn
