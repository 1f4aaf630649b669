#include "learn/logistic_step.hpp"

#include <Eigen/LU>

namespace sheetlab::learn {

LogisticStep LogisticStep::fit(std::span<const double> scores, std::span<const double> targets) {
  // Keeps the step finite where the two sides do not overlap, or one is empty.
  constexpr double ridge = 1e-3;
  Eigen::Vector2d line = Eigen::Vector2d::Zero();
  for (int newton = 0; newton < 30; ++newton) {
    Eigen::Vector2d gradient = ridge * line;
    Eigen::Matrix2d curvature = ridge * Eigen::Matrix2d::Identity();
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const Eigen::Vector2d terms(1.0, scores[i]);
      const double probability = LogisticStep{line(0), line(1)}.at(scores[i]);
      gradient += (probability - targets[i]) * terms;
      curvature += probability * (1.0 - probability) * terms * terms.transpose();
    }
    line -= curvature.inverse() * gradient;
  }
  return {line(0), line(1)};
}

}  // namespace sheetlab::learn
