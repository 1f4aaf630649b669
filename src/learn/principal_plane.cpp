#include "learn/principal_plane.hpp"

#include <Eigen/Eigenvalues>

namespace sheetlab::learn {

PrincipalPlane PrincipalPlane::fit(const Eigen::MatrixXd& samples) {
  PrincipalPlane plane{.centre = samples.rowwise().mean()};
  const Eigen::MatrixXd centred = samples.colwise() - plane.centre;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(Eigen::MatrixXd(centred * centred.transpose()));
  plane.axes = solver.eigenvectors().rightCols(2).rowwise().reverse();
  // An eigenvector's sign is arbitrary; a fixed one lets plots be compared.
  for (auto axis : plane.axes.colwise()) {
    axis *= axis(0) < 0.0 ? -1.0 : 1.0;
  }
  return plane;
}

Eigen::Matrix2Xd PrincipalPlane::project(const Eigen::MatrixXd& samples) const {
  return axes.transpose().lazyProduct(samples.colwise() - centre);
}

}  // namespace sheetlab::learn
