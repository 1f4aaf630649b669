// Finite-strain J2 plasticity with Hencky elasticity (Simo 1992), for a vector of material points at a time.
// Highway compiles this header once for each instruction set, hence its toggled guard.
#if defined(SHEETLAB_MATERIAL_J2_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SHEETLAB_MATERIAL_J2_INL
#undef SHEETLAB_MATERIAL_J2_INL
#else
#define SHEETLAB_MATERIAL_J2_INL
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "material/flow_table.hpp"

HWY_BEFORE_NAMESPACE();
namespace sheetlab::material::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, 8>;
using Pack = hn::Vec<Doubles>;

HWY_INLINE Pack all(double value) { return hn::Set(Doubles(), value); }

/// A symmetric tensor of an axisymmetric body.
struct Tensor {
  Pack rr, zz, rz, hoop;
};

struct J2Constants {
  Pack shear_mpa, bulk_mpa;
  Pack first_piece;  ///< Where each point's curve starts in the table.
  const FlowTable* table;
};

/// Stress and tangent in principal axes: axis 0 is (cosine, sine) in the r-z plane, 1 is normal to it, 2 is the hoop.
/// With l the gradient of a velocity and w that of a test function, the virtual work changes at the rate
///   sum_ij w_ii normal[i][j] l_jj + w_01 shear_01 l_01 + w_10 shear_10 l_10 + (w_01 l_10 + w_10 l_01) shear_cross.
struct J2Response {
  Pack cosine, sine;
  Pack kirchhoff_mpa[3];
  Pack normal[3][3];
  Pack shear_01, shear_10, shear_cross;
  Tensor elastic_left_cauchy_green;
  Pack plastic_strain;
};

struct RadialReturn {
  Pack strain_step, slope_mpa;
};

/// Solves trial - 3 G step = flow stress. Newton's method is exact once it reaches the right straight piece.
HWY_INLINE RadialReturn return_to_yield(const J2Constants& law, Pack trial_mpa, Pack plastic_strain) {
  const Doubles d;
  const Pack three_shear = all(3.0) * law.shear_mpa;
  RadialReturn found{all(0.0), all(0.0)};
  Pack last_piece = all(-1.0);
  for (int iteration = 0; iteration < 12; ++iteration) {
    const Pack root = hn::Sqrt(plastic_strain + found.strain_step) * all(FlowTable::pieces_per_root);
    // Comparing this way round sends the NaN of an inverted element to a valid piece too.
    const Pack piece = hn::IfThenElse(root < all(FlowTable::pieces - 1), hn::Floor(root), all(FlowTable::pieces - 1));
    if (hn::AllTrue(d, piece == last_piece)) {
      break;
    }
    last_piece = piece;
    const auto index = hn::ConvertTo(hn::RebindToSigned<Doubles>(), piece + law.first_piece);
    found.slope_mpa = hn::GatherIndex(d, law.table->slope_mpa.data(), index);
    const Pack flow_mpa = hn::GatherIndex(d, law.table->intercept_mpa.data(), index) + found.slope_mpa * plastic_strain;
    // A point that rests on the yield surface counts as elastic, which gives unloading the right first tangent.
    found.strain_step = hn::IfThenElseZero(trial_mpa > flow_mpa * all(1.0 + 1e-7),
                                           (trial_mpa - flow_mpa) / (three_shear + found.slope_mpa));
  }
  return found;
}

/// `trial` is the elastic left Cauchy-Green tensor as it would be had the step been elastic.
HWY_INLINE J2Response j2_response(const J2Constants& law, const Tensor& trial, Pack plastic_strain) {
  const Doubles d;
  const Pack half = all(0.5);
  const Pack third = all(1.0 / 3.0);
  J2Response out;

  // Principal axes, by Mohr's circle. The tiny shift picks an axis where the two stretches are equal.
  const Pack centre = half * (trial.rr + trial.zz);
  const Pack offset = half * (trial.rr - trial.zz) + all(1e-30);
  const Pack radius = hn::CopySign(hn::Sqrt(offset * offset + trial.rz * trial.rz), offset);
  const Pack cos_double = offset / radius;
  const Pack sin_double = trial.rz / radius;
  out.cosine = hn::Sqrt(half + half * cos_double);
  out.sine = half * sin_double / out.cosine;
  const Pack square[3] = {centre + radius, centre - radius, trial.hoop};
  const Pack strain[3] = {half * hn::Log(d, square[0]), half * hn::Log(d, square[1]), half * hn::Log(d, square[2])};

  const Pack mean = third * (strain[0] + strain[1] + strain[2]);
  const Pack deviator[3] = {strain[0] - mean, strain[1] - mean, strain[2] - mean};
  const Pack norm_square =
      deviator[0] * deviator[0] + deviator[1] * deviator[1] + deviator[2] * deviator[2] + all(1e-60);
  const Pack two_shear = law.shear_mpa + law.shear_mpa;
  const Pack three_shear = two_shear + law.shear_mpa;
  const Pack trial_mpa = two_shear * hn::Sqrt(all(1.5) * norm_square);
  const RadialReturn flow = return_to_yield(law, trial_mpa, plastic_strain);
  const Pack scale = all(1.0) - three_shear * flow.strain_step / trial_mpa;
  const Pack secant = two_shear * scale;
  const Pack along_flow =
      hn::IfThenElseZero(flow.strain_step > all(0.0),
                         (two_shear * flow.slope_mpa / (three_shear + flow.slope_mpa) - secant) / norm_square);
  out.plastic_strain = plastic_strain + flow.strain_step;

  Pack returned[3];
  for (int i = 0; i < 3; ++i) {
    out.kirchhoff_mpa[i] = all(3.0) * law.bulk_mpa * mean + secant * deviator[i];
    for (int j = 0; j < 3; ++j) {
      out.normal[i][j] = law.bulk_mpa - third * secant + along_flow * deviator[i] * deviator[j];
    }
    out.normal[i][i] = out.normal[i][i] + secant - out.kirchhoff_mpa[i];
    returned[i] = hn::Exp(d, all(2.0) * (mean + scale * deviator[i]));
  }
  const Pack spin =
      secant * hn::IfThenElse(hn::Abs(radius) > all(1e-7), half * (strain[0] - strain[1]) / radius, half / centre);
  out.shear_01 = spin * square[1];
  out.shear_10 = spin * square[0];
  out.shear_cross = spin * square[0] - out.kirchhoff_mpa[0];

  const Pack new_centre = half * (returned[0] + returned[1]);
  const Pack new_radius = half * (returned[0] - returned[1]);
  out.elastic_left_cauchy_green = {new_centre + new_radius * cos_double, new_centre - new_radius * cos_double,
                                   new_radius * sin_double, returned[2]};
  return out;
}

/// m t m^T, for m = [[m_00, m_01], [m_10, m_11]] in the r-z plane and m_hoop around it.
HWY_INLINE Tensor transformed(const Tensor& t, Pack m_00, Pack m_01, Pack m_10, Pack m_11, Pack m_hoop) {
  const Pack first_r = m_00 * t.rr + m_01 * t.rz;
  const Pack first_z = m_00 * t.rz + m_01 * t.zz;
  return {first_r * m_00 + first_z * m_01, (m_10 * t.rr + m_11 * t.rz) * m_10 + (m_10 * t.rz + m_11 * t.zz) * m_11,
          first_r * m_10 + first_z * m_11, t.hoop * m_hoop * m_hoop};
}

}  // namespace sheetlab::material::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
