#include "material/j2_point.hpp"

#include "material/j2-inl.hpp"

namespace sheetlab::material {

J2Point::J2Point(const Elasticity& elasticity, const FlowCurve& curve) : elasticity_(elasticity) { table_.add(curve); }

void J2Point::deform(const Step& step) {
  using namespace HWY_NAMESPACE;
  const auto first_lanes = [](const Tensor& t) {
    return std::array{hn::GetLane(t.rr), hn::GetLane(t.zz), hn::GetLane(t.rz), hn::GetLane(t.hoop)};
  };
  const auto& old = elastic_left_cauchy_green_;
  const Tensor trial = transformed({all(old[0]), all(old[1]), all(old[2]), all(old[3])}, all(step.rr), all(step.rz),
                                   all(step.zr), all(step.zz), all(step.hoop));
  const J2Response response = j2_response(
      {all(elasticity_.shear_mpa()), all(elasticity_.bulk_mpa()), all(0.0), &table_}, trial, all(plastic_strain_));
  const auto& principal = response.kirchhoff_mpa;
  kirchhoff_mpa_ = first_lanes(transformed({principal[0], principal[1], all(0.0), principal[2]}, response.cosine,
                                           hn::Neg(response.sine), response.sine, response.cosine, all(1.0)));
  elastic_left_cauchy_green_ = first_lanes(response.elastic_left_cauchy_green);
  plastic_strain_ = hn::GetLane(response.plastic_strain);
}

}  // namespace sheetlab::material
