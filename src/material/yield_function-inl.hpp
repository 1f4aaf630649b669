// Highway includes this file once for each instruction set.
#if defined(SHEETLAB_MATERIAL_YIELD_FUNCTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SHEETLAB_MATERIAL_YIELD_FUNCTION_INL
#undef SHEETLAB_MATERIAL_YIELD_FUNCTION_INL
#else
#define SHEETLAB_MATERIAL_YIELD_FUNCTION_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "material/yield_function.hpp"

HWY_BEFORE_NAMESPACE();
namespace sheetlab::material::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// The yield function and its gradient in every lane.
template <class Tag, class Vector = hn::Vec<Tag>>
HWY_INLINE YieldValue<Vector> yield_value(Tag tag, const YieldFunction& function, const PlaneTensor<Vector>& stress) {
  using Lane = hn::TFromD<Tag>;
  const Vector half = hn::Set(tag, Lane{0.5});
  const Vector a = hn::Set(tag, static_cast<Lane>(function.a));
  const Vector c = hn::Set(tag, static_cast<Lane>(2.0 - function.a));
  const Vector h = hn::Set(tag, static_cast<Lane>(function.h));
  const Vector p_squared = hn::Set(tag, static_cast<Lane>(function.p * function.p));
  // The small numbers keep the gradient finite at the equibiaxial point and at zero stress.
  const Vector k1 = half * (stress.xx + h * stress.yy);
  const Vector difference = half * (stress.xx - h * stress.yy);
  const Vector k2 = hn::Sqrt(difference * difference + p_squared * stress.xy * stress.xy + hn::Set(tag, Lane{1e-8F}));
  const Vector high = k1 + k2;
  const Vector low = k1 - k2;
  const Vector shear = k2 + k2;
  Vector high_slope = a * high;
  Vector low_slope = a * low;
  Vector shear_slope = c * shear;
  for (int power = 2; power < function.exponent; power += 2) {
    high_slope = high_slope * (high * high);
    low_slope = low_slope * (low * low);
    shear_slope = shear_slope * (shear * shear);
  }
  const Vector sum = half * (high_slope * high + low_slope * low + shear_slope * shear) + hn::Set(tag, Lane{1e-20F});
  const Vector equivalent =
      function.exponent == 2 ? hn::Sqrt(sum)
      : function.exponent == 8
          ? hn::Sqrt(hn::Sqrt(hn::Sqrt(sum)))
          : hn::Exp(tag, hn::Log(tag, sum) * hn::Set(tag, static_cast<Lane>(1.0 / function.exponent)));
  const Vector scale = equivalent * (half / sum);
  const Vector by_k1 = scale * (high_slope + low_slope);
  const Vector by_k2 = scale * ((high_slope - low_slope + shear_slope + shear_slope) / k2);
  return {
      equivalent,
      {half * (by_k1 + by_k2 * difference), half * h * (by_k1 - by_k2 * difference), by_k2 * p_squared * stress.xy}};
}

}  // namespace sheetlab::material::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
