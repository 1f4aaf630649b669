#include "fem/indent/element_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fem/indent/element_kernel.cpp"
#include <hwy/foreach_target.h>

#include "fem/indent/quad_shape.hpp"
#include "material/j2-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sheetlab::fem::HWY_NAMESPACE {
using namespace material::HWY_NAMESPACE;

HWY_INLINE Pack load(const Lanes& lanes, int lane) { return hn::Load(Doubles(), lanes.data() + lane); }
HWY_INLINE void store(Pack pack, Lanes& lanes, int lane) { hn::Store(pack, Doubles(), lanes.data() + lane); }

/// The map from element coordinates (xi, eta) to (r, z) at one Gauss point.
struct Mapping {
  Pack radius, r_xi, r_eta, z_xi, z_eta;
  Pack area, xi_r, xi_z, eta_r, eta_z, per_radius;
};

HWY_INLINE Mapping mapping(const std::array<Lanes, 5>& base, const BatchVector& nodal, int point, int lane) {
  const QuadShape& shape = gauss_shapes[point];
  Mapping map{load(base[0], lane), load(base[1], lane), load(base[2], lane), load(base[3], lane), load(base[4], lane)};
  for (int node = 0; node < 8; ++node) {
    const Pack r = load(nodal[2 * node], lane);
    const Pack z = load(nodal[2 * node + 1], lane);
    map.radius = map.radius + all(shape.value[node]) * r;
    map.r_xi = map.r_xi + all(shape.by_xi[node]) * r;
    map.r_eta = map.r_eta + all(shape.by_eta[node]) * r;
    map.z_xi = map.z_xi + all(shape.by_xi[node]) * z;
    map.z_eta = map.z_eta + all(shape.by_eta[node]) * z;
  }
  map.area = map.r_xi * map.z_eta - map.r_eta * map.z_xi;
  const Pack per_area = all(1.0) / map.area;
  map.xi_r = map.z_eta * per_area;
  map.xi_z = hn::Neg(map.r_eta) * per_area;
  map.eta_r = hn::Neg(map.z_xi) * per_area;
  map.eta_z = map.r_xi * per_area;
  map.per_radius = all(1.0) / map.radius;
  return map;
}

HWY_INLINE void store_metric(const Tensor& spatial, const Mapping& map, std::array<Lanes, 4>& metric, int lane) {
  const Tensor pulled = transformed(spatial, map.xi_r, map.xi_z, map.eta_r, map.eta_z, map.per_radius);
  store(pulled.rr, metric[0], lane);
  store(pulled.zz, metric[1], lane);
  store(pulled.rz, metric[2], lane);
  store(pulled.hoop, metric[3], lane);
}

void start(const BatchVector& position, BatchConstants& constants, BatchState& state) {
  for (int lane = 0; lane < batch_size; lane += static_cast<int>(hn::Lanes(Doubles()))) {
    for (int point = 0; point < 4; ++point) {
      const Mapping map = mapping({}, position, point, lane);
      const Pack shape[5] = {map.radius, map.r_xi, map.r_eta, map.z_xi, map.z_eta};
      for (int k = 0; k < 5; ++k) {
        store(shape[k], constants.rest_shape[point][k], lane);
      }
      store(map.area * map.radius, constants.volume_mm3[point], lane);
      store_metric({all(1.0), all(1.0), all(0.0), all(1.0)}, map, state.metric[point], lane);
      store(all(0.0), state.plastic_strain[point], lane);
    }
  }
}

/// What the assembly needs of one Gauss point.
struct PointTerms {
  Pack gradient[8][3];  ///< Of each shape function: by r, by z, and its value over r.
  /// The change of stress for a unit motion of each unknown: rr, rz, hoop (which a radial test function feels), zr, zz.
  Pack stress_rate[element_unknowns][5];
};

HWY_INLINE void find_terms(const Mapping& map, const J2Response& law, Pack volume, int point, PointTerms& terms,
                           Pack* force) {
  const QuadShape& shape = gauss_shapes[point];
  const Pack c = law.cosine;
  const Pack s = law.sine;
  for (int node = 0; node < 8; ++node) {
    const Pack by_r = all(shape.by_xi[node]) * map.xi_r + all(shape.by_eta[node]) * map.eta_r;
    const Pack by_z = all(shape.by_xi[node]) * map.xi_z + all(shape.by_eta[node]) * map.eta_z;
    const Pack hoop = all(shape.value[node]) * map.per_radius;
    terms.gradient[node][0] = by_r;
    terms.gradient[node][1] = by_z;
    terms.gradient[node][2] = hoop;
    const Pack by_0 = volume * (c * by_r + s * by_z);
    const Pack by_1 = volume * (c * by_z - s * by_r);
    for (int axial = 0; axial < 2; ++axial) {
      // The unit motion's gradient in principal axes.
      const Pack along_0 = axial == 1 ? s : c;
      const Pack along_1 = axial == 1 ? c : hn::Neg(s);
      const Pack l_00 = along_0 * by_0;
      const Pack l_01 = along_0 * by_1;
      const Pack l_10 = along_1 * by_0;
      const Pack l_11 = along_1 * by_1;
      const Pack l_22 = axial == 1 ? all(0.0) : volume * hoop;
      const int unknown = 2 * node + axial;
      force[unknown] =
          force[unknown] + law.kirchhoff_mpa[0] * l_00 + law.kirchhoff_mpa[1] * l_11 + law.kirchhoff_mpa[2] * l_22;
      const Pack t_00 = law.normal[0][0] * l_00 + law.normal[0][1] * l_11 + law.normal[0][2] * l_22;
      const Pack t_11 = law.normal[1][0] * l_00 + law.normal[1][1] * l_11 + law.normal[1][2] * l_22;
      const Pack t_01 = law.shear_01 * l_01 + law.shear_cross * l_10;
      const Pack t_10 = law.shear_10 * l_10 + law.shear_cross * l_01;
      const Pack t_r0 = c * t_00 - s * t_10;
      const Pack t_r1 = c * t_01 - s * t_11;
      const Pack t_z0 = s * t_00 + c * t_10;
      const Pack t_z1 = s * t_01 + c * t_11;
      Pack* rate = terms.stress_rate[unknown];
      rate[0] = c * t_r0 - s * t_r1;
      rate[1] = s * t_r0 + c * t_r1;
      rate[2] = law.normal[2][0] * l_00 + law.normal[2][1] * l_11 + law.normal[2][2] * l_22;
      rate[3] = c * t_z0 - s * t_z1;
      rate[4] = s * t_z0 + c * t_z1;
    }
  }
}

HWY_INLINE void sum_stiffness(const PointTerms* terms, BatchResponse& response, int lane) {
  for (int node = 0; node < 8; ++node) {
    Lanes* radial_row = &response.stiffness[node * (2 * node + 1)];
    Lanes* axial_row = radial_row + 2 * node + 1;
    for (int unknown = 0; unknown < 2 * node + 2; ++unknown) {
      Pack radial = all(0.0);
      Pack axial = all(0.0);
#pragma GCC unroll 4
      for (int point = 0; point < 4; ++point) {
        const Pack* gradient = terms[point].gradient[node];
        const Pack* rate = terms[point].stress_rate[unknown];
        radial = radial + gradient[0] * rate[0] + gradient[1] * rate[1] + gradient[2] * rate[2];
        axial = axial + gradient[0] * rate[3] + gradient[1] * rate[4];
      }
      if (unknown <= 2 * node) {
        store(radial, radial_row[unknown], lane);
      }
      store(axial, axial_row[unknown], lane);
    }
  }
}

bool evaluate(const BatchVector& displacement, const BatchConstants& constants, const material::FlowTable& table,
              const BatchState& before, BatchState& after, BatchResponse& response) {
  for (int lane = 0; lane < batch_size; lane += static_cast<int>(hn::Lanes(Doubles()))) {
    const J2Constants law{load(constants.shear_mpa, lane), load(constants.bulk_mpa, lane),
                          load(constants.first_piece, lane), &table};
    PointTerms terms[4];
    Pack force[element_unknowns];
    for (Pack& part : force) {
      part = all(0.0);
    }
    for (int point = 0; point < 4; ++point) {
      const Mapping map = mapping(constants.rest_shape[point], displacement, point, lane);
      if (!hn::AllTrue(Doubles(), hn::And(map.area > all(0.0), map.radius > all(0.0)))) {
        return false;
      }
      const auto& metric = before.metric[point];
      const Tensor trial =
          transformed({load(metric[0], lane), load(metric[1], lane), load(metric[2], lane), load(metric[3], lane)},
                      map.r_xi, map.r_eta, map.z_xi, map.z_eta, map.radius);
      const J2Response stress = j2_response(law, trial, load(before.plastic_strain[point], lane));
      store_metric(stress.elastic_left_cauchy_green, map, after.metric[point], lane);
      store(stress.plastic_strain, after.plastic_strain[point], lane);
      find_terms(map, stress, load(constants.volume_mm3[point], lane), point, terms[point], force);
    }
    for (int unknown = 0; unknown < element_unknowns; ++unknown) {
      store(force[unknown], response.force_n[unknown], lane);
    }
    sum_stiffness(terms, response, lane);
  }
  return true;
}

}  // namespace sheetlab::fem::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::fem {

HWY_EXPORT(start);
HWY_EXPORT(evaluate);

void start_batch(const BatchVector& position_mm, BatchConstants& constants, BatchState& state) {
  HWY_DYNAMIC_DISPATCH(start)(position_mm, constants, state);
}

bool evaluate_batch(const BatchVector& displacement_mm, const BatchConstants& constants,
                    const material::FlowTable& table, const BatchState& before, BatchState& after,
                    BatchResponse& response) {
  return HWY_DYNAMIC_DISPATCH(evaluate)(displacement_mm, constants, table, before, after, response);
}

}  // namespace sheetlab::fem
#endif
