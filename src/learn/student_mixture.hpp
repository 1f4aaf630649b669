#pragma once

#include <Eigen/Core>
#include <vector>

namespace sheetlab::learn {

struct StudentComponent {
  double weight = 0.0;
  Eigen::Vector2d centre = Eigen::Vector2d::Zero();
  Eigen::Matrix2d scale = Eigen::Matrix2d::Identity();
  double degrees_of_freedom = 10.0;
};

struct StudentMixtureOptions {
  int most_iterations = 200;
  double tolerance = 1e-7;       ///< On the gain in log-likelihood a sample.
  double least_variance = 1e-6;  ///< Added to each scale, so that no component collapses onto a point.
  /// Whether the starting memberships stay as each sample's plausibility of each component (Come et al. 2009).
  bool anchored = false;
};

/// A mixture of Student's t distributions in the plane.
struct StudentMixture {
  std::vector<StudentComponent> components;

  /// Expectation maximisation after Peel and McLachlan (2000). Samples are columns, and so are their starting
  /// memberships, with a row for each component.
  [[nodiscard]] static StudentMixture fit(const Eigen::Matrix2Xd& samples, const Eigen::MatrixXd& memberships,
                                          const StudentMixtureOptions& options = {});

  /// The probability of each component (row) for each sample (column).
  [[nodiscard]] Eigen::MatrixXd memberships(const Eigen::Matrix2Xd& samples) const;
};

}  // namespace sheetlab::learn
