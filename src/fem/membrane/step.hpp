#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "material/yield_function.hpp"

/// One explicit time step on plain arrays. The step is the unit of time, so a velocity is a displacement a step.
namespace sheetlab::fem::membrane {

/// Every array has `margin` unused entries at both ends, so that a vector may reach a neighbour without a test.
struct NodeArrays {
  using Scalar = std::vector<float>;
  using Vector = std::array<Scalar, 3>;

  std::size_t columns = 0;
  std::size_t count = 0;
  std::size_t margin = 0;

  // By node.
  Scalar x_mm, y_mm;
  Vector displacement, velocity;
  Vector mobility;  ///< The inverse mass; 0 along a held axis.

  // By element. The rising diagonal joins corners 0 and 2, the falling one corners 1 and 3.
  Scalar rising_by_x, rising_by_y, falling_by_x, falling_by_y;  ///< Shape gradients of corners 2 and 3.
  Scalar taper_x, taper_y;  ///< The hourglass pattern of the reference coordinates; 0 in a parallelogram.
  Scalar volume, thickness;
  Vector stress;  ///< Kirchhoff stress xx, yy, xy in the axes that turn with the material.
  Scalar plastic_strain, plastic_step;
  Scalar flow_intercept, flow_slope;  ///< The tangent to the flow curve.
  Vector rising_force, falling_force, hourglass_force;
};

struct StepLaw {
  material::YieldFunction yield;
  float plane_modulus_mpa = 0.0F;  ///< E / (1 - poisson^2).
  float poisson = 0.0F;
  float rate_sensitivity = 0.0F;
  float reference_step = 1.0F;  ///< The plastic strain of one step at the reference rate.
  float hourglass_mpa = 0.0F;
};

/// A hemispherical punch that rises along z, and above the sheet a frictionless die with a rounded edge.
struct Tools {
  double apex_mm = 0.0;
  double travel_per_step_mm = 0.0;
  double friction = 0.0;

  static constexpr float punch_radius_mm = 50.0F;
  static constexpr float die_radius_mm = 55.0F;
  static constexpr float die_edge_mm = 10.0F;
};

/// Updates the stresses, then moves the nodes and the punch.
void take_step(NodeArrays& arrays, const StepLaw& law, std::optional<Tools>& tools);

}  // namespace sheetlab::fem::membrane
