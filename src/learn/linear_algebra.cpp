#include "learn/linear_algebra.hpp"

#include <Eigen/Cholesky>

namespace sheetlab::learn {
using Eigen::MatrixXd;

MatrixXd gram(const MatrixXd& rows) {
  MatrixXd lower = MatrixXd::Zero(rows.cols(), rows.cols());
  lower.selfadjointView<Eigen::Lower>().rankUpdate(rows.transpose());
  return lower.selfadjointView<Eigen::Lower>();
}

MatrixXd solve_positive(const MatrixXd& matrix, const MatrixXd& right) { return matrix.llt().solve(right); }

MatrixXd cholesky_factor(const MatrixXd& covariance) { return covariance.llt().matrixL(); }

MatrixXd whitener(const MatrixXd& covariance) {
  return covariance.llt().matrixL().solve(MatrixXd::Identity(covariance.rows(), covariance.cols()));
}

Eigen::VectorXd fit_linear(const MatrixXd& design, const Eigen::VectorXd& values) {
  MatrixXd normal = gram(design);
  normal.diagonal().array() *= 1.0 + 1e-13;
  return solve_positive(normal, design.transpose() * values);
}

}  // namespace sheetlab::learn
