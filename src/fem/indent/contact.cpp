#include "fem/indent/contact.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheetlab::fem {
namespace {

constexpr double turn = 2.0 * std::numbers::pi;
constexpr int most_iterations = 15;
constexpr double tolerance = 3e-3;  ///< For the sum of all unbalanced forces, as a share of the load.
/// Contact is this much stiffer than a layer of the specimen one element thick, which costs under 0.1 % in depth.
constexpr double penalty_moduli = 10.0;
constexpr double shear_penalty_share = 0.05;
/// Gauss places and weights. Three points ripple least: two let the edge sag in between, and more lock it.
constexpr std::array<std::array<double, 2>, 3> pressure_points{
    {{-0.7745966692414834, 5.0 / 9.0}, {0.0, 8.0 / 9.0}, {0.7745966692414834, 5.0 / 9.0}}};

}  // namespace

Contact::Contact(const QuadMesh& mesh, int edges, const Tip& tip, TipStiffness tip_stiffness, double friction,
                 double modulus_mpa)
    : tip_(tip),
      tip_stiffness_(std::move(tip_stiffness)),
      friction_(friction),
      surface_count_(2 * (2 * edges + 1)),
      depth_index_(surface_count_ + tip_stiffness_.unknowns()),
      linear_part_(depth_index_ + 1),
      system_(depth_index_ + 1) {
  const auto& position = mesh.position_mm();
  for (int edge = 0; edge < edges; ++edge) {
    const double inner_mm = position[4 * edge];
    const double length_mm = position[4 * edge + 4] - inner_mm;
    for (const auto& [place, weight] : pressure_points) {
      const double r_mm = inner_mm + 0.5 * (place + 1.0) * length_mm;
      points_.push_back({.first_node = 2 * edge,
                         .shape = edge_shape(place),
                         .r_mm = r_mm,
                         .area_mm2 = 0.5 * weight * length_mm * r_mm,
                         .penalty_mpa_per_mm = penalty_moduli * modulus_mpa / length_mm});
    }
  }
  for (int j = 0; j < tip_stiffness_.unknowns(); ++j) {
    for (int i = 0; i < tip_stiffness_.unknowns(); ++i) {
      linear_part_(surface_count_ + i, surface_count_ + j) = tip_stiffness_.matrix()(i, j);
    }
  }
}

Contact::State Contact::untouched() const {
  State state{.tip_mm = Eigen::VectorXd::Zero(tip_stiffness_.unknowns() + 1),
              .grips = std::vector(points_.size(), Grip::open),
              .surface_force_n = Eigen::VectorXd::Zero(surface_unknowns())};
  for (const Point& point : points_) {
    state.anchors_mm.push_back(tip_.project(point.r_mm, tip_.height_mm(point.r_mm)).arc_mm);
  }
  return state;
}

void Contact::set_linear_part(const Condenser& specimen) {
  for (int j = 1; j < surface_count_; ++j) {
    for (int i = j; i < surface_count_; ++i) {
      linear_part_(i, j) = linear_part_(j, i) = specimen.stiffness(i - 1, j - 1);
    }
  }
}

Contact::Coupling Contact::coupling(const Point& point) const {
  Coupling coupling{.count = tip_stiffness_.unknowns() > 0 ? 6 : 3};
  for (int k = 0; k < 3; ++k) {
    coupling.first_unknown[k] = 2 * (point.first_node + k);
    coupling.weight[k] = point.shape[k];
    coupling.first_unknown[3 + k] = surface_count_ + 2 * (point.on_tip.first_node + k);
    coupling.weight[3 + k] = -point.on_tip.weights[k];
  }
  return coupling;
}

void Contact::add_point(const Coupling& coupling, const Eigen::Vector2d& force, const Eigen::Matrix2d& stiffness) {
  using Pair = Eigen::Map<Eigen::Vector2d>;
  for (int b = 0; b < coupling.count; ++b) {
    const int j = coupling.first_unknown[b];
    const Eigen::Matrix2d scaled = coupling.weight[b] * stiffness;
    for (int a = 0; a < coupling.count; ++a) {
      Pair(&system_(coupling.first_unknown[a], j)) += coupling.weight[a] * scaled.col(0);
      Pair(&system_(coupling.first_unknown[a], j + 1)) += coupling.weight[a] * scaled.col(1);
    }
    Pair(&system_(j, depth_index_)) += scaled.col(1);
    system_(depth_index_, j) += scaled(1, 0);
    system_(depth_index_, j + 1) += scaled(1, 1);
    contact_force_n_.segment<2>(j) += coupling.weight[b] * force;
  }
  system_(depth_index_, depth_index_) += stiffness(1, 1);
  contact_force_n_[depth_index_] += force.y();
}

Contact::Sweep Contact::add_points(const Eigen::VectorXd& unknowns, const State& start, State& state, bool may_change) {
  Sweep sweep;
  contact_force_n_.setZero(depth_index_ + 1);
  state.radius_mm = state.reach_mm = 0.0;
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Point& point = points_[i];
    const Coupling coupled = coupling(point);
    Eigen::Vector2d place(point.r_mm, unknowns[depth_index_]);
    for (int k = 0; k < coupled.count; ++k) {
      place += coupled.weight[k] * unknowns.segment<2>(coupled.first_unknown[k]);
    }
    const Tip::Projection foot = tip_.project(place.x(), place.y());
    const double pressure = -point.penalty_mpa_per_mm * foot.gap_mm;
    const double shear_penalty = shear_penalty_share * point.penalty_mpa_per_mm;
    const double sticking_shear = shear_penalty * (start.anchors_mm[i] - foot.arc_mm);

    Grip& grip = state.grips[i];
    Grip wanted = sticking_shear < 0.0 ? Grip::sliding_out : Grip::sliding_in;
    if (pressure <= 0.0) {
      wanted = Grip::open;
    } else if (friction_ == 0.0) {
      wanted = Grip::sliding_out;
    } else if (std::abs(sticking_shear) < friction_ * pressure ||
               (grip != wanted && grip != Grip::open && grip != Grip::sticking)) {
      // A point that would reverse its slip sticks first; otherwise Newton's method jumps to and fro.
      wanted = Grip::sticking;
    }
    if (wanted != grip) {
      ++sweep.changed_grips;
      const bool opens_or_closes = wanted == Grip::open || grip == Grip::open;
      sweep.changed_force_n +=
          point.area_mm2 *
          (opens_or_closes ? std::abs(pressure) : std::abs(std::abs(sticking_shear) - friction_ * pressure));
      grip = may_change ? wanted : grip;
    }
    state.anchors_mm[i] = foot.arc_mm;
    if (grip == Grip::open) {
      continue;
    }
    const double drag = grip == Grip::sliding_out ? -friction_ : friction_;
    const double shear = grip == Grip::sticking ? sticking_shear : drag * pressure;
    state.anchors_mm[i] += shear / shear_penalty;
    state.radius_mm = place.x();
    state.reach_mm = point.r_mm;

    const Eigen::Vector2d normal(foot.sine, -foot.cosine);
    const Eigen::Vector2d tangent(foot.cosine, foot.sine);
    Eigen::Vector2d by_gap = point.penalty_mpa_per_mm * normal;
    Eigen::Vector2d by_slip = foot.curvature_per_mm * (shear * normal - pressure * tangent);
    if (grip == Grip::sticking) {
      by_slip += shear_penalty * tangent;
    } else {
      by_gap += drag * point.penalty_mpa_per_mm * tangent;
    }
    add_point(coupled, point.area_mm2 * (pressure * normal + shear * tangent),
              point.area_mm2 * (by_gap * normal.transpose() + by_slip * tangent.transpose()));
  }
  return sweep;
}

void Contact::hold(int unknown, double change) {
  for (int j = 0; j <= depth_index_; ++j) {
    system_(unknown, j) = j == unknown ? 1.0 : 0.0;
  }
  system_(unknown, depth_index_ + 1) = change;
}

Contact::Solution Contact::solve(const Condenser& specimen, const Eigen::VectorXd& displacement_mm, const Load& load,
                                 const State& start, State& state) {
  const int size = depth_index_ + 1;
  const int surface = surface_unknowns();
  set_linear_part(specimen);
  for (Point& point : points_) {
    double r_mm = point.r_mm;
    for (int k = 0; k < 3; ++k) {
      r_mm += point.shape[k] * displacement_mm[2 * (point.first_node + k)];
    }
    point.on_tip = tip_stiffness_.shape_at(r_mm);
  }
  Eigen::VectorXd unknowns(size);
  unknowns << displacement_mm.head(surface_count_), state.tip_mm;
  if (load.kind != Load::Kind::force) {
    unknowns[depth_index_] = load.kind == Load::Kind::depth ? load.value : -tip_.radius_mm;
  }
  const Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<>> linear(linear_part_.column(0), size, size,
                                                                          Eigen::OuterStride<>(linear_part_.stride()));
  Eigen::VectorXd outer_force_n = linear.leftCols(surface_count_) * displacement_mm.head(surface_count_);
  for (int i = 0; i < surface; ++i) {
    outer_force_n[i + 1] -= specimen.force_n(i);
  }
  outer_force_n[depth_index_] = load.value / turn;

  Solution solution;
  Eigen::Map<Eigen::VectorXd> right_side(system_.column(size), size);
  for (int iteration = 0;; ++iteration) {
    system_.copy_from(linear_part_);
    // The grips of the last solution are a better first guess than those of an extrapolated shape.
    const bool may_change = load.kind == Load::Kind::lifted || start.force_n == 0.0 || iteration > 0;
    const Sweep sweep = add_points(unknowns, start, state, may_change);
    right_side = outer_force_n + contact_force_n_;
    right_side.noalias() -= linear * unknowns;
    hold(0, 0.0);
    if (tip_stiffness_.unknowns() > 0) {
      hold(surface_count_, 0.0);
    }
    if (load.kind != Load::Kind::force) {
      hold(depth_index_, 0.0);
    }
    state.force_n = -turn * contact_force_n_[depth_index_];
    const double scale_n = std::max(state.force_n, start.force_n) / turn;
    solution.is_settled = iteration > 0 && right_side.lpNorm<1>() + sweep.changed_force_n <= tolerance * scale_n;
    if (solution.is_settled || iteration == most_iterations) {
      break;
    }
    solve_general(system_);
    unknowns += right_side;
  }
  state.tip_mm = unknowns.tail(size - surface_count_);
  state.surface_force_n = contact_force_n_.segment(1, surface);
  solution.surface_change_mm = unknowns.segment(1, surface) - displacement_mm.segment(1, surface);
  return solution;
}

}  // namespace sheetlab::fem
