#pragma once

#include <array>
#include <optional>
#include <vector>

#include "fem/membrane/mesh.hpp"
#include "fem/membrane/step.hpp"
#include "material/hardening.hpp"
#include "material/yield_function.hpp"

namespace sheetlab::fem::membrane {

using Point = std::array<float, 3>;

struct SheetMaterial {
  material::FlowCurve flow_curve;
  material::YieldFunction yield;
  material::Elasticity elasticity;
  /// m in: stress = flow curve x (1 + m ln(1 + rate / reference rate)).
  double rate_sensitivity = 0.0;

  static constexpr double reference_rate_per_s = 1e-3;
};

/// An elastic-viscoplastic membrane under large strain, stepped explicitly. Its masses are not the metal's: each is
/// the least that keeps the step stable. The caller keeps the motion slow enough to be static.
class Membrane {
 public:
  /// `step_s` is the time that one step stands for in the rate law.
  Membrane(Mesh mesh, const SheetMaterial& sheet, double step_s, std::optional<Tools> tools = {});

  /// Moves a node's held axes by this much each step. Only for a sheet without tools.
  void drive(std::size_t node, const Point& mm_per_step);
  void advance(long steps);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] Point position_mm(std::size_t node) const;
  [[nodiscard]] double plastic_strain(std::size_t element) const;
  [[nodiscard]] material::PlaneTensor<double> stress_mpa(std::size_t element) const;

 private:
  void set_geometry(std::size_t element);
  void update_flow_tangents();
  void update_masses();

  Mesh mesh_;
  material::Elasticity elasticity_;
  std::vector<std::array<float, 2>> flow_tangents_;  ///< Intercept and slope, evenly in the root of the strain.
  StepLaw law_;
  std::optional<Tools> tools_;
  NodeArrays arrays_;
  long steps_ = 0;
};

/// The travel a step at which density x speed^2 is `inertia` times the flow stress, for elements of this size.
[[nodiscard]] double static_travel_mm(const SheetMaterial& sheet, double element_mm, double inertia);

}  // namespace sheetlab::fem::membrane
