#pragma once

#include <optional>

#include "indentation/weld/naming.hpp"
#include "indentation/weld/step_fit.hpp"

namespace sheetlab::indentation::weld {

struct ZoningOptions {
  std::optional<Point> centre;  ///< A point in the weld metal, if the user knows one.
  bool hardens = true;          ///< As steel does in a weld.
};

struct Zoning {
  StepFit fit;
  Naming naming;
};

constexpr int fewest_zoned_indents = 8;

/// The bands that explain the strengths best, where each border and each freedom of the layout must pay for itself.
/// Needs at least `fewest_zoned_indents`.
[[nodiscard]] Zoning find_zones(const StrengthField& field, const ZoningOptions& options = {});

}  // namespace sheetlab::indentation::weld
