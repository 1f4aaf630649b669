#pragma once

#include <optional>
#include <vector>

#include "fem/indent/smooth_branch.hpp"
#include "fem/indent/tip.hpp"

namespace sheetlab::fem {

/// One load-unload test on a cylinder whose base is held axially and may slide.
struct IndentJob {
  Tip tip;
  material::Metal metal;
  double thickness_mm = 2.0;
  double radius_mm = 3.0;
  double friction = 0.0;
  double force_n = 0.0;   ///< The peak force, or 0 if the depth is given.
  double depth_mm = 0.0;  ///< The travel of the tip's back face.

  struct Coating {
    material::Metal metal;
    double thickness_mm = 0.0;
  };
  std::optional<Coating> coating;

  int refinement = 1;  ///< 2 halves every element and every step.
  /// The contact radius that the mesh is made for, unless that proves far off; 0 estimates it. Fixing it makes
  /// results smooth in the material.
  double mesh_radius_mm = 0.0;
};

struct IndentSummary {
  enum class Status { converged, buried, not_converged };
  Status status = Status::not_converged;

  Branch loading;                 ///< From zero to the peak.
  Branch unloading;               ///< From the peak to zero force.
  std::vector<double> radius_um;  ///< The unloaded surface.
  std::vector<double> height_um;

  double contact_radius_um = 0.0;  ///< At the peak.
  double mesh_radius_mm = 0.0;
  double ripple = 0.0;  ///< The rms share by which the steps' depths lie off the smooth curve, over its upper half.
  int elements = 0;
  int iterations = 0;
  double operations = 0.0;  ///< Of the factorisations alone.

  [[nodiscard]] bool converged() const { return status == Status::converged; }
  [[nodiscard]] double peak_depth_um() const { return loading.depth_um.back(); }
  [[nodiscard]] double peak_force_n() const { return loading.force_n.back(); }
};

[[nodiscard]] IndentSummary simulate_indent(const IndentJob& job);

/// The contact radius at the peak, to about 10 %, from Hertz's and Tabor's laws.
[[nodiscard]] double estimate_contact_radius_mm(const IndentJob& job);

}  // namespace sheetlab::fem
