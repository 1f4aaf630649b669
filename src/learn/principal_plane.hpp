#pragma once

#include <Eigen/Core>

namespace sheetlab::learn {

/// The first two principal components of a set of samples.
struct PrincipalPlane {
  Eigen::VectorXd centre;
  Eigen::MatrixX2d axes;

  /// One sample a column.
  [[nodiscard]] static PrincipalPlane fit(const Eigen::MatrixXd& samples);
  [[nodiscard]] Eigen::Matrix2Xd project(const Eigen::MatrixXd& samples) const;
};

}  // namespace sheetlab::learn
