#pragma once

#include <array>

#include "material/flow_table.hpp"

namespace sheetlab::material {

/// Takes one point of a J2 material along any axisymmetric deformation, with no mesh.
class J2Point {
 public:
  J2Point(const Elasticity& elasticity, const FlowCurve& curve);

  /// The gradient of one step's motion, taken from the shape before the step.
  struct Step {
    double rr = 1.0;
    double rz = 0.0;
    double zr = 0.0;
    double zz = 1.0;
    double hoop = 1.0;
  };
  void deform(const Step& step);

  /// rr, zz, rz, hoop. Kirchhoff stress is true stress times the volume ratio.
  [[nodiscard]] const std::array<double, 4>& kirchhoff_mpa() const { return kirchhoff_mpa_; }
  [[nodiscard]] double plastic_strain() const { return plastic_strain_; }

 private:
  Elasticity elasticity_;
  FlowTable table_;
  std::array<double, 4> elastic_left_cauchy_green_{1.0, 1.0, 0.0, 1.0};
  std::array<double, 4> kirchhoff_mpa_{};
  double plastic_strain_ = 0.0;
};

}  // namespace sheetlab::material
