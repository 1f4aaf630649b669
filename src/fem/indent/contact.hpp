#pragma once

#include <Eigen/Core>
#include <vector>

#include "fem/indent/condenser.hpp"
#include "fem/indent/tip.hpp"

namespace sheetlab::fem {

/// What a step prescribes.
struct Load {
  enum class Kind { depth, force, lifted };
  Kind kind = Kind::depth;
  double value = 0.0;  ///< mm or N.
};

/// Contact with Coulomb friction between the tip and the inner part of the specimen's top.
///
/// The specimen comes linearised and condensed to that surface, so contact is solved to the end, with the tip's
/// elasticity and the load, in a small dense system at every iteration of the specimen. Pressure acts at several
/// points an element, so that contact spreads gradually and not node by node.
class Contact {
 public:
  /// The first `edges` elements of the top row may come into contact.
  Contact(const QuadMesh& mesh, int edges, const Tip& tip, TipStiffness tip_stiffness, double friction,
          double modulus_mpa);

  /// The specimen's unknowns that contact acts on: 1 to this count.
  [[nodiscard]] int surface_unknowns() const { return surface_count_ - 1; }

  enum class Grip : char { open, sticking, sliding_in, sliding_out };
  struct State {
    Eigen::VectorXd tip_mm;  ///< The tip's deformation, and last the depth.
    std::vector<Grip> grips;
    std::vector<double> anchors_mm;   ///< The arc at which each point would rest without shear.
    Eigen::VectorXd surface_force_n;  ///< Per radian, on the specimen's unknowns from 1 on.
    double force_n = 0.0;
    double radius_mm = 0.0;  ///< Of the contact's edge.
    double reach_mm = 0.0;   ///< Where that point of the surface lay before the test.

    [[nodiscard]] double depth_mm() const { return tip_mm[tip_mm.size() - 1]; }
  };
  [[nodiscard]] State untouched() const;

  struct Solution {
    Eigen::VectorXd surface_change_mm;
    bool is_settled = false;
  };
  /// `start` is the state at the start of the step. `state` comes in as a guess and goes out as the solution.
  [[nodiscard]] Solution solve(const Condenser& specimen, const Eigen::VectorXd& displacement_mm, const Load& load,
                               const State& start, State& state);

 private:
  struct Point {
    int first_node = 0;
    std::array<double, 3> shape{};
    double r_mm = 0.0;
    double area_mm2 = 0.0;  ///< Per radian.
    double penalty_mpa_per_mm = 0.0;
    TipStiffness::Shape on_tip;
  };
  /// The unknowns that move a point relative to the tip, with their weights.
  struct Coupling {
    std::array<int, 6> first_unknown{};
    std::array<double, 6> weight{};
    int count = 0;
  };
  struct Sweep {
    int changed_grips = 0;
    double changed_force_n = 0.0;
  };

  void set_linear_part(const Condenser& specimen);
  [[nodiscard]] Coupling coupling(const Point& point) const;
  Sweep add_points(const Eigen::VectorXd& unknowns, const State& start, State& state, bool may_change);
  void add_point(const Coupling& coupling, const Eigen::Vector2d& force, const Eigen::Matrix2d& stiffness);
  void hold(int unknown, double change);

  Tip tip_;
  TipStiffness tip_stiffness_;
  double friction_;
  int surface_count_;  ///< The system's unknowns are the surface's, the tip's, and the depth.
  int depth_index_;
  std::vector<Point> points_;
  DenseMatrix linear_part_;
  DenseMatrix system_;
  Eigen::VectorXd contact_force_n_;
};

}  // namespace sheetlab::fem
