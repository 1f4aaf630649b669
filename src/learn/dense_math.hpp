#pragma once

#include <Eigen/Core>

/// The hot steps of small networks, in the processor's widest vectors. Eigen's would be those of the oldest processor.
namespace sheetlab::learn {

using FloatView = Eigen::Ref<const Eigen::MatrixXf>;

/// result += a b, either being transposed if its flag is 'T'.
void add_product(const FloatView& a, char a_flag, const FloatView& b, char b_flag, Eigen::Ref<Eigen::MatrixXf> result);

/// x times an algebraic sigmoid: shaped like GELU, at the price of one square root.
[[nodiscard]] Eigen::MatrixXf ramp(Eigen::MatrixXf sums);
[[nodiscard]] Eigen::MatrixXf ramp_slope(const Eigen::MatrixXf& sums);

}  // namespace sheetlab::learn
