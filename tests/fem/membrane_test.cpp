#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "core/series.hpp"
#include "fem/membrane/nakajima.hpp"

namespace sheetlab::fem::membrane {
namespace {

constexpr material::Swift swift{.k_mpa = 600.0, .e0 = 0.001, .n = 0.2};
constexpr double step_s = 1e-3;

double distance(const Point& a, const Point& b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }

/// A strip whose ends move apart in y. Its sides are free, or move in x at `side_share` of that strain rate.
Membrane stretched(Mesh mesh, const SheetMaterial& sheet, double strain_per_step, std::optional<double> side_share) {
  for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
    const bool on_side = node % mesh.columns == 0 || node % mesh.columns == mesh.columns - 1;
    mesh.nodes[node].held = {on_side && side_share, node < mesh.columns || node + mesh.columns >= mesh.nodes.size(),
                             true};
  }
  Membrane membrane(mesh, sheet, step_s);
  for (std::size_t node = 0; node < mesh.nodes.size(); ++node) {
    membrane.drive(node, {static_cast<float>(mesh.nodes[node].x_mm * strain_per_step * side_share.value_or(0.0)),
                          static_cast<float>(mesh.nodes[node].y_mm * strain_per_step), 0.0F});
  }
  return membrane;
}

Mesh distorted_patch() {
  Mesh mesh = grid_mesh(linspace(0.0, 4.0, 5), linspace(0.0, 4.0, 5), 1.0);
  Random random(3);
  for (Mesh::Node& node : mesh.nodes) {
    node.x_mm += node.x_mm > 0.0 && node.x_mm < 4.0 ? random.uniform(-0.25, 0.25) : 0.0;
    node.y_mm += node.y_mm > 0.0 && node.y_mm < 4.0 ? random.uniform(-0.25, 0.25) : 0.0;
  }
  return mesh;
}

void expect_uniform(const Membrane& patch, double stress_x_mpa, double stress_y_mpa) {
  for (std::size_t element = 0; element < patch.mesh().nodes.size(); ++element) {
    if (patch.mesh().has_element(element)) {
      EXPECT_NEAR(patch.stress_mpa(element).xx, stress_x_mpa, 0.003 * stress_y_mpa);
      EXPECT_NEAR(patch.stress_mpa(element).yy, stress_y_mpa, 0.003 * stress_y_mpa);
      EXPECT_NEAR(patch.stress_mpa(element).xy, 0.0, 0.003 * stress_y_mpa);
    }
  }
}

/// Solves strain = plastic / factor + compliance x stress(plastic) for the plastic strain.
double plastic_part(double strain, double factor, double compliance_per_mpa) {
  double plastic = strain;
  for (int pass = 0; pass < 20; ++pass) {
    plastic = factor * (strain - compliance_per_mpa * swift.stress_mpa(plastic));
  }
  return plastic;
}

TEST(Membrane, DistortedPatchFollowsTheRateLawInUniaxialTension) {
  Membrane patch = stretched(distorted_patch(), {.flow_curve = swift, .rate_sensitivity = 0.01}, 1e-5, std::nullopt);
  patch.advance(15'000);
  const double rate_factor = 1.0 + 0.01 * std::log(1.0 + 1e-5 / 1.15 / step_s / SheetMaterial::reference_rate_per_s);
  expect_uniform(patch, 0.0, rate_factor * swift.stress_mpa(plastic_part(std::log(1.15), 1.0, 1.0 / 210e3)));
}

TEST(Membrane, DistortedPatchMatchesClosedFormsInPlaneStrainAndEquibiaxialTension) {
  const double mises = 2.0 / std::numbers::sqrt3;
  Membrane plane = stretched(distorted_patch(), {.flow_curve = swift}, 1e-5, 0.0);
  plane.advance(15'000);
  const double stress = mises * swift.stress_mpa(plastic_part(std::log(1.15), mises, mises * 0.95 / 210e3));
  expect_uniform(plane, stress / 2.0, stress);

  // Hill's equibiaxial stress is sqrt((1 + r) / 2) times the uniaxial one.
  const double hill = std::sqrt(1.5);
  Membrane biaxial = stretched(distorted_patch(), {swift, material::YieldFunction::hill48({2.0, 2.0, 2.0})}, 1e-5, 1.0);
  biaxial.advance(15'000);
  const double equal = hill * swift.stress_mpa(plastic_part(std::log(1.15), 2.0 * hill, hill * 0.7 / 210e3));
  expect_uniform(biaxial, equal, equal);
}

TEST(Membrane, NarrowsByTheRValueOfBarlat) {
  Membrane patch =
      stretched(distorted_patch(), {swift, material::YieldFunction::barlat89({0.7, 1.0, 1.6}, 8)}, 1e-5, std::nullopt);
  const auto width = [&] { return distance(patch.position_mm(0), patch.position_mm(4)); };
  patch.advance(5'000);
  const double before = width();
  patch.advance(5'000);
  EXPECT_NEAR(std::log(before / width()) / std::log(1.10 / 1.05), 1.6 / 2.6, 0.005);
}

/// Marciniak and Kuczynski (1967): in plane strain, e^n exp(-e) = f n^n exp(-n) beside a groove of relative thickness
/// f.
TEST(Membrane, PlaneStrainLimitBesideAGrooveMatchesTheClosedForm) {
  for (const auto& [groove, limit] : {std::pair(0.999, 0.181), {0.99, 0.143}}) {
    Mesh mesh = grid_mesh({0.0, 1.0}, linspace(0.0, 5.0, 6), 1.0);
    mesh.thickness_mm[4] = groove;
    Membrane strip = stretched(mesh, {.flow_curve = material::Swift{600.0, 1e-4, 0.2}}, 5e-6, 0.0);
    strip.advance(55'000);
    // The closed form is rigid-plastic, so it speaks of the plastic strain.
    EXPECT_NEAR(strip.plastic_strain(0) * std::numbers::sqrt3 / 2.0, limit, 0.004) << groove;
  }
}

TEST(Nakajima, SheetWrapsThePunchAndAStripRunsAlongTheCommonTangent) {
  constexpr double travel = 24.0;
  const NakajimaTest test{.blank = {.width_mm = 20.0, .element_mm = 1.5}, .friction = 0.0, .most_travel_mm = travel};
  const NakajimaRun run = run_nakajima(test, {.flow_curve = material::Swift{900.0, 0.01, 0.4}}, 0);
  ASSERT_EQ(run.end, NakajimaRun::End::stopped);
  const std::vector<Point>& last = run.frames.back();
  const Point centre{0.0F, 0.0F, travel - 50.0F};
  for (const Point& node : last) {
    EXPECT_GT(distance(node, centre), 50.0 - 0.005);
    if (std::hypot(node[0], node[1]) < 6.0) {
      EXPECT_NEAR(distance(node, centre), 50.0, 0.005);
    }
  }
  // From the apex: an arc on the punch, the tangent, an arc on the die's edge, and flat to the bead.
  const double rise = 60.0 - travel;
  const double between = std::hypot(65.0, rise);
  const double wrap = std::asin(60.0 / between) - std::atan2(rise, 65.0);
  const double expected = 2.0 * (60.0 * wrap + std::sqrt(between * between - 60.0 * 60.0) + 5.0);
  double length = 0.0;
  for (std::size_t node = run.mesh.columns / 2; node + run.mesh.columns < last.size(); node += run.mesh.columns) {
    length += distance(last[node], last[node + run.mesh.columns]);
  }
  EXPECT_NEAR(length, expected, 0.002 * expected);
}

TEST(Nakajima, FrictionHoldsTheApexBack) {
  const auto apex_stretch = [](double friction) {
    const NakajimaRun run = run_nakajima({.blank = {200.0, 1.0, 2.5}, .friction = friction, .most_travel_mm = 20.0},
                                         {.flow_curve = swift}, 0);
    const std::size_t apex = run.mesh.nodes.size() / 2;
    return std::log(distance(run.frames.back()[apex], run.frames.back()[apex + 1]) / 2.5);
  };
  EXPECT_LT(apex_stretch(0.1), apex_stretch(0.0) - 0.005);
  EXPECT_LT(apex_stretch(0.2), apex_stretch(0.1) - 0.005);
}

}  // namespace
}  // namespace sheetlab::fem::membrane
