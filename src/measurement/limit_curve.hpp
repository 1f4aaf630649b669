#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sheetlab::measurement {

/// Points in the forming limit diagram, in true strain.
struct StrainPoints {
  std::vector<double> minor;
  std::vector<double> major;

  void add(double minor_strain, double major_strain) {
    minor.push_back(minor_strain);
    major.push_back(major_strain);
  }
};

/// A forming limit curve. Its minor strain rises strictly.
struct LimitCurve : StrainPoints {
  std::string method;  ///< Which of a result's curves it is, and how that came about.
  bool is_prediction = false;
  std::optional<double> thickness_mm;
  StrainPoints low;  ///< The edges of a prediction's band; else empty.
  StrainPoints high;

  /// Linear between points. To the left of them the thinning stays constant or the curve's own slope holds, and to the
  /// right the strain stays level or goes on falling, whichever is lower.
  [[nodiscard]] double major_at(double minor_strain) const;
};

/// Sorts by minor strain. Of points closer than 0.001 in it, the lowest stays.
[[nodiscard]] StrainPoints in_rising_order(const StrainPoints& points);

}  // namespace sheetlab::measurement
