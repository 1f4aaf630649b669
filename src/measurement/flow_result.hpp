#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material/hardening.hpp"

namespace sheetlab::measurement {

/// A value and, where the method has one, its 90 % interval.
struct Estimate {
  double value = 0.0;
  std::optional<double> low;
  std::optional<double> high;
};

/// A flow curve as any test or method finds it.
struct FlowResult {
  std::string method;
  material::Voce voce;  ///< The Voce law nearest to the supported part of the curve.
  Estimate rp02_mpa;
  Estimate rm_mpa;
  std::optional<Estimate> uniform_elongation;
  material::Tabulated curve;    ///< From 0 to at least 1.
  std::vector<double> low_mpa;  ///< At the curve's strains; empty where the method has no interval.
  std::vector<double> high_mpa;
  double supported_strain = 0.0;  ///< Beyond this plastic strain the curve is extrapolated.
  std::vector<std::string> warnings;
  /// Whole curves that the evidence allows, at the same strains. Unlike the interval, they show the doubt in the slope.
  std::vector<std::vector<double>> draws_mpa;
  double modulus_mpa = 0.0;  ///< 0 if unknown.
};

/// The plastic strains at which results give their curve: 0 to 1, close together near yield.
[[nodiscard]] const std::vector<double>& result_strains();

}  // namespace sheetlab::measurement
