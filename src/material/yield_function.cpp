#include "material/yield_function.hpp"

#include <cmath>
#include <numbers>

#include "core/errors.hpp"
#include "material/yield_function-inl.hpp"

namespace sheetlab::material {

YieldFunction YieldFunction::barlat89(const RValues& r, int exponent) {
  for (const double value : {r.r0, r.r45, r.r90}) {
    if (!(value >= 0.2 && value <= 5.0)) {
      throw InputError({.problem = "an r-value lies outside 0.2 to 5", .cure = "give the ratios r0, r45 and r90"});
    }
  }
  if (exponent < 2 || exponent > 8 || exponent % 2 != 0) {
    throw InputError(
        {.problem = "the yield exponent is not 2, 4, 6 or 8", .cure = "take 6 for steel and 8 for aluminium"});
  }
  const double along = r.r0 / (1.0 + r.r0);
  const double across = r.r90 / (1.0 + r.r90);
  YieldFunction function{
      .exponent = exponent, .a = 2.0 - 2.0 * std::sqrt(along * across), .h = std::sqrt(along / across)};
  // r45 rises with p, and has no closed inverse.
  double low = 0.1;
  double high = 4.0;
  for (int halving = 0; halving < 50; ++halving) {
    function.p = (low + high) / 2.0;
    (function.r_value(std::numbers::pi / 4.0) < r.r45 ? low : high) = function.p;
  }
  return function;
}

YieldFunction YieldFunction::named(const std::string& name, const RValues& r, int barlat_exponent) {
  if (name == "hill48") {
    return hill48(r);
  }
  if (name == "barlat89") {
    return barlat89(r, barlat_exponent);
  }
  if (name != "mises") {
    throw InputError(
        {.problem = "there is no yield function '" + name + "'", .cure = "take mises, hill48 or barlat89"});
  }
  if (r.r0 != 1.0 || r.r45 != 1.0 || r.r90 != 1.0) {
    throw InputError({.problem = "von Mises cannot follow r-values", .cure = "take hill48 or barlat89"});
  }
  return {};
}

YieldValue<double> YieldFunction::at(const PlaneTensor<double>& stress_mpa) const {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<double, 1> tag;
  const auto [equivalent, flow] = HWY_NAMESPACE::yield_value(
      tag, *this, {hn::Set(tag, stress_mpa.xx), hn::Set(tag, stress_mpa.yy), hn::Set(tag, stress_mpa.xy)});
  return {hn::GetLane(equivalent), {hn::GetLane(flow.xx), hn::GetLane(flow.yy), hn::GetLane(flow.xy)}};
}

double YieldFunction::r_value(double angle_rad) const {
  constexpr double stress_mpa = 100.0;
  const double cos = std::cos(angle_rad);
  const double sin = std::sin(angle_rad);
  const auto flow = at({stress_mpa * cos * cos, stress_mpa * sin * sin, stress_mpa * sin * cos}).flow;
  return -(flow.xx * sin * sin + flow.yy * cos * cos - flow.xy * sin * cos) / (flow.xx + flow.yy);
}

}  // namespace sheetlab::material
