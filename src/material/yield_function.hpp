#pragma once

#include <string>

namespace sheetlab::material {

/// A symmetric plane tensor in the sheet's axes; x is the rolling direction.
template <class Scalar>
struct PlaneTensor {
  Scalar xx;
  Scalar yy;
  Scalar xy;
};

template <class Scalar>
struct YieldValue {
  Scalar equivalent;         ///< Equals the stress in uniaxial tension along x.
  PlaneTensor<Scalar> flow;  ///< The gradient; xy is the engineering shear, twice the tensor's.
};

/// Lankford's ratios of width to thickness strain, by the angle to the rolling direction.
struct RValues {
  double r0 = 1.0;
  double r45 = 1.0;
  double r90 = 1.0;
};

/// Barlat and Lian (1989) in plane stress: 2 s^m = a |K1 + K2|^m + a |K1 - K2|^m + (2 - a) |2 K2|^m.
/// With m = 2 it is Hill (1948), and with all r-values 1 as well it is von Mises, which is the default.
struct YieldFunction {
  int exponent = 2;
  double a = 1.0;
  double h = 1.0;
  double p = 1.0;

  [[nodiscard]] static YieldFunction hill48(const RValues& r) { return barlat89(r, 2); }
  /// The exponent is even: 6 suits steel and 8 aluminium. Throws InputError for values that no sheet has.
  [[nodiscard]] static YieldFunction barlat89(const RValues& r, int exponent);
  /// "mises", "hill48" or "barlat89".
  [[nodiscard]] static YieldFunction named(const std::string& name, const RValues& r, int barlat_exponent);

  [[nodiscard]] YieldValue<double> at(const PlaneTensor<double>& stress_mpa) const;
  [[nodiscard]] double r_value(double angle_rad) const;
};

}  // namespace sheetlab::material
