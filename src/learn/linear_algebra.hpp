#pragma once

#include <Eigen/Core>

/// Eigen's decompositions, compiled once: each takes seconds to build.
namespace sheetlab::learn {

/// rows^T rows.
[[nodiscard]] Eigen::MatrixXd gram(const Eigen::MatrixXd& rows);

/// For a symmetric positive definite matrix.
[[nodiscard]] Eigen::MatrixXd solve_positive(const Eigen::MatrixXd& matrix, const Eigen::MatrixXd& right);

/// The lower triangular L with L L^T = covariance.
[[nodiscard]] Eigen::MatrixXd cholesky_factor(const Eigen::MatrixXd& covariance);

/// The inverse of that factor, which turns errors of this covariance into independent ones of variance 1.
[[nodiscard]] Eigen::MatrixXd whitener(const Eigen::MatrixXd& covariance);

/// The coefficients that bring design * coefficients nearest to `values`.
[[nodiscard]] Eigen::VectorXd fit_linear(const Eigen::MatrixXd& design, const Eigen::VectorXd& values);

}  // namespace sheetlab::learn
