#pragma once

#include <Eigen/Core>

#include "io/json.hpp"

/// Matrices in a model file: their shape, and float32 values column by column.
namespace sheetlab::indentation {

[[nodiscard]] Json pack_matrix(const Eigen::MatrixXd& matrix);

/// Throws InputError unless the matrix is whole and of the given shape; -1 allows any count.
[[nodiscard]] Eigen::MatrixXd unpack_matrix(const Json& json, Eigen::Index rows = -1, Eigen::Index columns = -1);

}  // namespace sheetlab::indentation
