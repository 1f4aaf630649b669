#pragma once

#include <cmath>
#include <span>

namespace sheetlab::learn {

/// A probability that follows a logistic curve in a score.
struct LogisticStep {
  double offset = 0.0;
  double slope = 1.0;

  [[nodiscard]] double at(double score) const { return 1.0 / (1.0 + std::exp(-offset - slope * score)); }

  /// Logistic regression; a target may be anything from 0 to 1.
  [[nodiscard]] static LogisticStep fit(std::span<const double> scores, std::span<const double> targets);
};

}  // namespace sheetlab::learn
