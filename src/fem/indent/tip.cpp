#include "fem/indent/tip.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "fem/indent/condenser.hpp"

namespace sheetlab::fem {
namespace {

constexpr double degree = std::numbers::pi / 180.0;
/// A ball's mesh stops short of the equator, where its elements would have no height.
constexpr double ball_reach = 0.98;

}  // namespace

double Tip::slope_rad(double r_mm) const {
  return std::min(std::asin(std::min(r_mm / radius_mm, 1.0)), flank_deg * degree);
}

double Tip::height_mm(double r_mm) const {
  const double slope = slope_rad(r_mm);
  const double cap_mm = radius_mm * (1.0 - std::cos(slope));
  return is_ball() ? cap_mm : cap_mm + (r_mm - radius_mm * std::sin(slope)) * std::tan(slope);
}

Tip::Projection Tip::project(double r_mm, double z_mm) const {
  const double below_mm = radius_mm - z_mm;
  const double angle = std::atan2(r_mm, below_mm);
  if (const double flank = flank_deg * degree; angle > flank && !is_ball()) {
    const double sine = std::sin(flank);
    const double cosine = std::cos(flank);
    return {r_mm * sine + below_mm * cosine - radius_mm, radius_mm * flank + r_mm * cosine - below_mm * sine, sine,
            cosine, 0.0};
  }
  const double distance_mm = std::sqrt(r_mm * r_mm + below_mm * below_mm);
  return {distance_mm - radius_mm, radius_mm * angle, r_mm / distance_mm, below_mm / distance_mm, 1.0 / distance_mm};
}

TipStiffness::TipStiffness(const Tip& tip, double patch_mm, int refinement) {
  if (std::isinf(tip.elasticity.modulus_mpa)) {
    return;
  }
  const double radius_mm = tip.radius_mm;
  patch_mm = tip.is_ball() ? std::min(patch_mm, 0.94 * radius_mm) : patch_mm;
  const double back_mm = tip.is_ball() ? radius_mm : std::max(radius_mm, 2.0 * tip.height_mm(patch_mm));
  const double reach_mm = tip.is_ball() ? ball_reach * radius_mm : std::max(1.6 * patch_mm, 1.8 * radius_mm);
  const int patch_elements = 4 * refinement;
  borders_mm_ = linspace(0.0, patch_mm, patch_elements + 1);
  std::vector<double> across = borders_mm_;
  const double size_mm = patch_mm / patch_elements;
  const double growth = std::pow(1.8, 1.0 / refinement);
  grade_to(across, reach_mm, size_mm, growth, 1.0);
  std::vector<double> down{0.0};
  grade_to(down, 1.0, 0.6 * size_mm / back_mm, growth, 1.0);

  // The body is meshed upside down, so that its surface is the top row.
  Solid body(QuadMesh(across, down,
                      [&](double r_mm, double share) {
                        return std::array{r_mm, -std::lerp(tip.height_mm(r_mm), back_mm, share)};
                      }),
             {{.metal = {tip.elasticity, material::Voce{.sigma0_mpa = tip.elasticity.modulus_mpa}}}});
  ensure(body.evaluate(Eigen::VectorXd::Zero(body.mesh().unknowns())), "the tip's mesh is valid");
  const int count = 2 * (2 * patch_elements + 1);
  std::vector<int> kept(count - 1);
  std::iota(kept.begin(), kept.end(), 1);
  Condenser condenser(body.mesh(), body.mesh().supports(), kept);
  condenser.condense(body);
  matrix_ = Eigen::MatrixXd::Zero(count, count);
  for (int i = 1; i < count; ++i) {
    for (int j = 1; j < count; ++j) {
      matrix_(i, j) = (i % 2 == j % 2 ? 1.0 : -1.0) * condenser.stiffness(i - 1, j - 1);
    }
  }
}

TipStiffness::Shape TipStiffness::shape_at(double r_mm) const {
  if (borders_mm_.empty()) {
    return {};
  }
  const int last = static_cast<int>(borders_mm_.size()) - 2;
  const double place = std::clamp(r_mm / borders_mm_[1], 0.0, last + 1.0);
  const int element = std::min(static_cast<int>(place), last);
  return {2 * element, edge_shape(2.0 * (place - element) - 1.0)};
}

}  // namespace sheetlab::fem
