#pragma once

#include <optional>
#include <vector>

#include "indentation/weld/layout.hpp"

namespace sheetlab::indentation::weld {

/// What zones are found from. Here a strength is always the logarithm of a stress, so differences are shares.
struct StrengthField {
  std::vector<Point> points;
  std::vector<double> strengths;
};

/// An indent this many standard deviations off is a stray: a pore, a crack, or a slip.
constexpr double stray_deviations = 3.8;

/// Bands of constant strength, joined by smooth ramps.
struct Steps {
  Layout layout;
  std::vector<double> borders_mm;   ///< Rising places, each halfway up its ramp.
  std::vector<double> ramps_mm;     ///< How far each ramp reaches to either side; empty for a start from scratch.
  std::vector<double> levels = {};  ///< One for each band; empty for a start from scratch.

  [[nodiscard]] double strength(double place_mm) const;
  [[nodiscard]] int band(double place_mm) const;
  /// Whether there are equally many bands on both sides of a middle one.
  [[nodiscard]] bool can_mirror() const { return layout.shape != Layout::Shape::spot && borders_mm.size() % 2 == 0; }
};

struct StepFit {
  Steps steps;
  double scatter = 0.0;   ///< The standard deviation of the strength about the fit.
  double deviance = 0.0;  ///< Minus twice the log likelihood.
  /// For each band, the fitted strength at its most typical indent. A narrow band never reaches its level.
  std::vector<double> shown_levels;
  std::vector<int> counts;  ///< Of each band's indents, without strays.
};

/// The nearest best fit of layout, borders, ramps, levels and scatter. Strays have no pull on it. Empty if a band
/// loses all its indents.
[[nodiscard]] std::optional<StepFit> fit_steps(const StrengthField& field, Steps start);

}  // namespace sheetlab::indentation::weld
