#pragma once

#include <vector>

#include "material/hardening.hpp"

namespace sheetlab::material {

/// A flow curve as straight pieces that vector code can look up without a search: piece i starts at the strain
/// (i / pieces_per_root)^2, so they are shortest near yield. The last piece is level and has no end.
struct FlowTable {
  static constexpr int pieces = 2048;
  static constexpr double pieces_per_root = 800.0;

  std::vector<double> intercept_mpa;
  std::vector<double> slope_mpa;

  /// Appends a curve and returns the index of its first piece.
  int add(const FlowCurve& curve);
};

}  // namespace sheetlab::material
