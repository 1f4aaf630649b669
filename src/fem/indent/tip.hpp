#pragma once

#include <Eigen/Core>
#include <array>
#include <vector>

#include "material/hardening.hpp"

namespace sheetlab::fem {

/// The undeformed tip, with its apex at the origin.
struct Tip {
  double radius_mm = 0.2;
  /// The slope of the cone that continues the sphere; 90 degrees leaves a whole ball.
  double flank_deg = 90.0;
  material::Elasticity elasticity{.modulus_mpa = 1140e3, .poisson = 0.07};  ///< An infinite modulus is rigid.

  [[nodiscard]] bool is_ball() const { return flank_deg >= 90.0; }
  [[nodiscard]] double height_mm(double r_mm) const;
  [[nodiscard]] double slope_rad(double r_mm) const;

  /// Where a point lies relative to the surface.
  struct Projection {
    double gap_mm;  ///< Positive outside the tip.
    double arc_mm;  ///< Along the surface from the apex.
    double sine;    ///< Of the surface's slope: the outer normal is (sine, -cosine).
    double cosine;
    double curvature_per_mm;
  };
  [[nodiscard]] Projection project(double r_mm, double z_mm) const;
};

/// The tip's linear-elastic body, reduced to the nodes of the patch that may come into contact.
class TipStiffness {
 public:
  TipStiffness(const Tip& tip, double patch_mm, int refinement);

  /// Radial and axial for each node from the axis outwards; none for a rigid tip.
  [[nodiscard]] int unknowns() const { return static_cast<int>(matrix_.rows()); }
  /// Per radian, against the back face.
  [[nodiscard]] const Eigen::MatrixXd& matrix() const { return matrix_; }

  struct Shape {
    int first_node = 0;
    std::array<double, 3> weights{};
  };
  [[nodiscard]] Shape shape_at(double r_mm) const;

 private:
  std::vector<double> borders_mm_;
  Eigen::MatrixXd matrix_;
};

}  // namespace sheetlab::fem
