#include "fem/indent/smooth_branch.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace sheetlab::fem {

SmoothBranch::SmoothBranch(const Branch& steps, double start_um, const std::vector<double>& weights)
    : start_um_(start_um), scale_n_(std::ranges::max(steps.force_n)) {
  Eigen::Matrix4d normal = Eigen::Matrix4d::Zero();
  Eigen::Vector4d moments = Eigen::Vector4d::Zero();
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double root = std::cbrt(steps.force_n[i] / scale_n_);
    const Eigen::Vector4d basis = root * root * Eigen::Vector4d(1.0, root, root * root, root * root * root);
    normal += weights[i] * basis * basis.transpose();
    moments += weights[i] * (steps.depth_um[i] - start_um) * basis;
  }
  Eigen::Vector4d::Map(coefficients_.data()) = normal.partialPivLu().solve(moments);
}

double SmoothBranch::depth_um(double force_n) const {
  const double root = std::cbrt(force_n / scale_n_);
  const auto& c = coefficients_;
  return start_um_ + root * root * (c[0] + root * (c[1] + root * (c[2] + root * c[3])));
}

double SmoothBranch::force_n(double depth_um) const {
  double low_n = 0.0;
  double high_n = 2.0 * scale_n_;
  for (int i = 0; i < 50; ++i) {
    const double middle_n = 0.5 * (low_n + high_n);
    (this->depth_um(middle_n) < depth_um ? low_n : high_n) = middle_n;
  }
  return high_n;
}

SmoothBranch smooth_loading(const Branch& steps) {
  std::vector<double> weights;
  for (const double depth_um : steps.depth_um) {
    weights.push_back(std::min(1.0, (1.01 - depth_um / steps.depth_um.back()) / 0.25));
  }
  return {steps, 0.0, weights};
}

}  // namespace sheetlab::fem
