#include "fem/membrane/step.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fem/membrane/step.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

#include "material/yield_function-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sheetlab::fem::membrane::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
namespace {

using Tag = hn::ScalableTag<float>;
using Lanes = hn::Vec<Tag>;
using Tensor = material::PlaneTensor<Lanes>;

/// Viscosities in steps: they take out ringing, and carry under a thousandth of the flow stress.
constexpr float stress_viscosity = 0.03F;
constexpr float hourglass_viscosity = 0.005F;
constexpr float drag = 1e-4F;

struct Vector {
  Lanes x, y, z;
};

HWY_INLINE Lanes all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Lanes get(const NodeArrays::Scalar& array, std::size_t at) { return hn::LoadU(Tag(), array.data() + at); }
HWY_INLINE void put(Lanes value, NodeArrays::Scalar& array, std::size_t at) {
  hn::StoreU(value, Tag(), array.data() + at);
}
HWY_INLINE Vector get(const NodeArrays::Vector& array, std::size_t at) {
  return {get(array[0], at), get(array[1], at), get(array[2], at)};
}
HWY_INLINE void put(const Vector& value, NodeArrays::Vector& array, std::size_t at) {
  put(value.x, array[0], at);
  put(value.y, array[1], at);
  put(value.z, array[2], at);
}
HWY_INLINE Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HWY_INLINE Vector operator*(const Vector& a, Lanes factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
HWY_INLINE Lanes dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// outer * inner * outer
HWY_INLINE Tensor sandwich(const Tensor& outer, const Tensor& inner) {
  const Lanes xx = outer.xx * inner.xx + outer.xy * inner.xy;
  const Lanes xy = outer.xx * inner.xy + outer.xy * inner.yy;
  const Lanes yx = outer.xy * inner.xx + outer.yy * inner.xy;
  const Lanes yy = outer.xy * inner.xy + outer.yy * inner.yy;
  return {xx * outer.xx + xy * outer.xy, yx * outer.xy + yy * outer.yy, xx * outer.xy + xy * outer.yy};
}

/// Hooke's law in plane stress; xy of `strain` is the engineering shear.
HWY_INLINE Tensor elastic(const StepLaw& law, const Tensor& strain) {
  const Lanes modulus = all(law.plane_modulus_mpa);
  const Lanes poisson = all(law.poisson);
  return {modulus * (strain.xx + poisson * strain.yy), modulus * (strain.yy + poisson * strain.xx),
          all(law.plane_modulus_mpa * (1.0F - law.poisson) / 2.0F) * strain.xy};
}

/// A nodal field within an element: its mean gradient, and what a linear field leaves over (Flanagan and
/// Belytschko 1981).
struct Variation {
  Vector by_x, by_y, hourglass;
};

HWY_INLINE Variation variation(const NodeArrays& arrays, const NodeArrays::Vector& field, std::size_t at) {
  const Vector first = get(field, at);
  const Vector second = get(field, at + 1);
  const Vector third = get(field, at + arrays.columns + 1);
  const Vector fourth = get(field, at + arrays.columns);
  const Vector rising = third - first;
  const Vector falling = fourth - second;
  const Vector by_x = rising * get(arrays.rising_by_x, at) + falling * get(arrays.falling_by_x, at);
  const Vector by_y = rising * get(arrays.rising_by_y, at) + falling * get(arrays.falling_by_y, at);
  return {by_x, by_y,
          (first - second) + (third - fourth) - by_x * get(arrays.taper_x, at) - by_y * get(arrays.taper_y, at)};
}

/// What an element's force needs from its motion.
struct Kinematics {
  Vector along_x, along_y;  ///< The columns of the deformation gradient.
  Tensor inverse_stretch;
  Tensor elastic_step;  ///< The stress that this step would add without plastic flow.
  Vector hourglass_force;
};

HWY_INLINE void find_kinematics(const NodeArrays& arrays, const StepLaw& law, std::size_t at, Kinematics& found) {
  const Variation place = variation(arrays, arrays.displacement, at);
  const Variation motion = variation(arrays, arrays.velocity, at);
  const Vector a{place.by_x.x + all(1.0F), place.by_x.y, place.by_x.z};
  const Vector b{place.by_y.x, place.by_y.y + all(1.0F), place.by_y.z};
  const Tensor metric{dot(a, a), dot(b, b), dot(a, b)};
  const Lanes area = hn::Sqrt(hn::Max(metric.xx * metric.yy - metric.xy * metric.xy, all(1e-6F)));
  // The root of a 2 x 2 matrix C is (C + sqrt(det C) I) / sqrt(trace C + 2 sqrt(det C)).
  const Lanes scale = all(1.0F) / (area * hn::Sqrt(metric.xx + metric.yy + area + area));
  found.inverse_stretch = {(metric.yy + area) * scale, (metric.xx + area) * scale, hn::Neg(metric.xy) * scale};
  const Tensor strain = sandwich(found.inverse_stretch, {dot(a, motion.by_x), dot(b, motion.by_y),
                                                         all(0.5F) * (dot(a, motion.by_y) + dot(b, motion.by_x))});
  found.along_x = a;
  found.along_y = b;
  found.elastic_step = elastic(law, {strain.xx, strain.yy, strain.xy + strain.xy});
  found.hourglass_force =
      (place.hourglass * all(law.hourglass_mpa) + motion.hourglass * all(hourglass_viscosity * law.plane_modulus_mpa)) *
      get(arrays.thickness, at);
}

/// One cutting-plane return (Ortiz and Simo 1986) is enough, as a step strains by about 1e-5. The rate term is
/// linearised about the step before, which keeps it stable.
HWY_INLINE void update_stress(NodeArrays& arrays, const StepLaw& law, std::size_t at, const Tensor& elastic_step) {
  const Vector old = get(arrays.stress, at);
  const Tensor trial{old.x + elastic_step.xx, old.y + elastic_step.yy, old.z + elastic_step.xy};
  const auto [equivalent, flow] = material::HWY_NAMESPACE::yield_value(Tag(), law.yield, trial);
  const Tensor relief = elastic(law, flow);
  const Lanes strain = get(arrays.plastic_strain, at);
  const Lanes last_step = get(arrays.plastic_step, at);
  const Lanes slope = get(arrays.flow_slope, at);
  const Lanes static_stress = get(arrays.flow_intercept, at) + slope * strain;
  const Lanes sensitivity = static_stress * all(law.rate_sensitivity);
  const Lanes viscosity = sensitivity / (last_step + all(law.reference_step));
  const Lanes overstress = sensitivity * hn::Log(Tag(), all(1.0F) + last_step * all(1.0F / law.reference_step));
  const Lanes stiffness = flow.xx * relief.xx + flow.yy * relief.yy + flow.xy * relief.xy + slope + viscosity;
  const Lanes step = hn::Max(equivalent - static_stress - overstress + viscosity * last_step, all(0.0F)) /
                     hn::Max(stiffness, all(1.0F));
  put({trial.xx - step * relief.xx, trial.yy - step * relief.yy, trial.xy - step * relief.xy}, arrays.stress, at);
  put(strain + step, arrays.plastic_strain, at);
  put(step, arrays.plastic_step, at);
}

HWY_INLINE void store_forces(NodeArrays& arrays, std::size_t at, const Kinematics& state) {
  const Vector stress = get(arrays.stress, at);
  const Lanes viscosity = all(stress_viscosity);
  const Lanes volume = get(arrays.volume, at);
  const Tensor piola = sandwich(state.inverse_stretch, {volume * (stress.x + viscosity * state.elastic_step.xx),
                                                        volume * (stress.y + viscosity * state.elastic_step.yy),
                                                        volume * (stress.z + viscosity * state.elastic_step.xy)});
  const Vector on_x =
      state.along_x * piola.xx + state.along_y * piola.xy - state.hourglass_force * get(arrays.taper_x, at);
  const Vector on_y =
      state.along_x * piola.xy + state.along_y * piola.yy - state.hourglass_force * get(arrays.taper_y, at);
  put(on_x * get(arrays.rising_by_x, at) + on_y * get(arrays.rising_by_y, at), arrays.rising_force, at);
  put(on_x * get(arrays.falling_by_x, at) + on_y * get(arrays.falling_by_y, at), arrays.falling_force, at);
  put(state.hourglass_force, arrays.hourglass_force, at);
}

/// The change of velocity that keeps a node, headed for `target`, out of the punch; with Coulomb friction.
HWY_INLINE Vector punch_push(const Tools& tools, const Vector& target, const Vector& velocity) {
  const Vector arm{target.x, target.y, target.z + all(static_cast<float>(Tools::punch_radius_mm - tools.apex_mm))};
  const Lanes distance = hn::Sqrt(dot(arm, arm));
  const Lanes depth = hn::Max(all(Tools::punch_radius_mm) - distance, all(0.0F));
  const Vector normal = arm * (all(1.0F) / distance);
  const Vector relative{velocity.x, velocity.y, velocity.z - all(static_cast<float>(tools.travel_per_step_mm))};
  const Vector slip = relative - normal * dot(relative, normal);
  const Lanes grip = all(static_cast<float>(tools.friction)) * depth / hn::Sqrt(dot(slip, slip) + all(1e-24F));
  return normal * depth - slip * hn::Min(grip, all(1.0F));
}

HWY_INLINE Vector die_push(const Vector& target) {
  const Lanes radius = hn::Sqrt(target.x * target.x + target.y * target.y + all(1e-6F));
  const Lanes inward = hn::Min(radius - all(Tools::die_radius_mm + Tools::die_edge_mm), all(0.0F));
  const Lanes upward = target.z - all(Tools::die_edge_mm);
  const Lanes below = hn::Min(upward, all(-1e-3F));
  const Lanes distance = hn::Sqrt(inward * inward + below * below);
  const Lanes push = hn::Max(all(Tools::die_edge_mm) - distance, all(0.0F)) / distance;
  const Lanes radial = push * inward / radius;
  return {target.x * radial, target.y * radial, push * below};
}

HWY_INLINE void move_nodes(NodeArrays& arrays, const std::optional<Tools>& tools, std::size_t at) {
  const std::size_t left = at - 1;
  const std::size_t below = at - arrays.columns;
  const Vector force = get(arrays.rising_force, at) - get(arrays.rising_force, below - 1) +
                       (get(arrays.falling_force, left) - get(arrays.falling_force, below)) +
                       (get(arrays.hourglass_force, left) - get(arrays.hourglass_force, at)) +
                       (get(arrays.hourglass_force, below) - get(arrays.hourglass_force, below - 1));
  const Vector mobility = get(arrays.mobility, at);
  const Vector displacement = get(arrays.displacement, at);
  Vector velocity = get(arrays.velocity, at);
  velocity = velocity + Vector{force.x * mobility.x, force.y * mobility.y, force.z * mobility.z};
  if (tools) {
    velocity = velocity * all(1.0F - drag);
    const Vector target = displacement + velocity + Vector{get(arrays.x_mm, at), get(arrays.y_mm, at), all(0.0F)};
    Vector push = punch_push(*tools, target, velocity);
    if (!hn::AllTrue(Tag(),
                     target.x * target.x + target.y * target.y < all(Tools::die_radius_mm * Tools::die_radius_mm))) {
      push = push + die_push(target);
    }
    velocity = velocity + push * hn::IfThenElseZero(mobility.z > all(0.0F), all(1.0F));
  }
  put(velocity, arrays.velocity, at);
  put(displacement + velocity, arrays.displacement, at);
}

}  // namespace

void step_lanes(NodeArrays& arrays, const StepLaw& law, const std::optional<Tools>& tools) {
  // Each stage is a long chain of roots and divisions. Short loops over a block let the processor overlap them.
  constexpr std::size_t block = 8;
  constexpr std::size_t lanes = hn::MaxLanes(Tag());
  const std::size_t end = arrays.margin + arrays.count;
  std::array<Kinematics, block> states;
  for (std::size_t first = arrays.margin; first < end; first += block * lanes) {
    const std::size_t size = std::min(block, (end - first + lanes - 1) / lanes);
    for (std::size_t i = 0; i < size; ++i) {
      find_kinematics(arrays, law, first + i * lanes, states[i]);
    }
    for (std::size_t i = 0; i < size; ++i) {
      update_stress(arrays, law, first + i * lanes, states[i].elastic_step);
    }
    for (std::size_t i = 0; i < size; ++i) {
      store_forces(arrays, first + i * lanes, states[i]);
    }
    // Later elements touch only later nodes, so these may move now, while their data are in the cache.
    for (std::size_t i = 0; i < size; ++i) {
      move_nodes(arrays, tools, first + i * lanes);
    }
  }
}

}  // namespace sheetlab::fem::membrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::fem::membrane {

HWY_EXPORT(step_lanes);

void take_step(NodeArrays& arrays, const StepLaw& law, std::optional<Tools>& tools) {
  if (tools) {
    tools->apex_mm += tools->travel_per_step_mm;
  }
  HWY_DYNAMIC_DISPATCH(step_lanes)(arrays, law, tools);
}

}  // namespace sheetlab::fem::membrane
#endif
