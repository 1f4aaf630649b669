#include <Eigen/LU>
#include <numbers>
#include <numeric>

#include "core/random.hpp"
#include "fem/indent/stepper.hpp"
#include "material/j2_point.hpp"
#include "support/support.hpp"

namespace sheetlab::fem {
namespace {

material::Metal steel() { return {{}, material::Voce{400.0, 300.0, 250.0, 30.0}}; }

/// A unit cylinder of 4 x 3 elements, whose inner borders are bent by `distortion`.
QuadMesh cylinder(double distortion) {
  return {{0.0, 0.2, 0.5, 0.7, 1.0}, {0.0, 0.3, 0.55, 1.0}, [=](double u, double v) {
            return std::array{u + distortion * u * (1.0 - u) * (v - 0.4), -v + distortion * v * (1.0 - v) * (u - 0.3)};
          }};
}

/// The same with straight sides, for which 2 x 2 Gauss points integrate a uniform stress exactly.
QuadMesh straight_sided_cylinder() {
  const auto corner = [](int i, int j) {
    const double sign = (i + j) % 2 == 0 ? 1.0 : -1.0;
    return Eigen::Vector2d(i / 4.0 + (i % 4 == 0 ? 0.0 : 0.05 * sign),
                           -j / 3.0 + (j % 3 == 0 ? 0.0 : 0.03 * sign * (i - 1)));
  };
  return {{0, 1, 2, 3, 4}, {0, 1, 2, 3}, [=](double u, double v) {
            const Eigen::Vector2d place =
                0.5 * (corner(std::floor(u), std::floor(v)) + corner(std::ceil(u), std::ceil(v)));
            return std::array{place.x(), place.y()};
          }};
}

Eigen::VectorXd stretch(const QuadMesh& mesh, double radial, double axial) {
  Eigen::VectorXd displacement(mesh.unknowns());
  for (int i = 0; i < mesh.unknowns(); ++i) {
    displacement[i] = mesh.position_mm()[i] * ((i % 2 == 0 ? radial : axial) - 1.0);
  }
  return displacement;
}

TEST(PatchTest, DistortedElementsCarryAUniformPlasticStrainUpToTheAxis) {
  Solid solid(straight_sided_cylinder(), {{.metal = steel()}});
  const QuadMesh& mesh = solid.mesh();
  ASSERT_TRUE(solid.evaluate(stretch(mesh, 1.1, 0.825)));
  solid.accept();
  material::J2Point point(steel().elasticity, steel().flow);
  point.deform({.rr = 1.1, .zz = 0.825, .hoop = 1.1});
  ASSERT_GT(point.plastic_strain(), 0.15);
  for (int element = 0; element < mesh.elements(); ++element) {
    EXPECT_NEAR(solid.plastic_strain(element), point.plastic_strain(), 1e-12);
  }
  for (int j = 1; j < 2 * mesh.rows(); ++j) {
    for (int i = 0; i < 2 * mesh.columns(); i += 1 + j % 2) {
      EXPECT_NEAR(solid.force_n()[2 * mesh.node(i, j) + 1], 0.0, 1e-9);
      EXPECT_NEAR(i == 0 ? 0.0 : solid.force_n()[2 * mesh.node(i, j)], 0.0, 1e-9);
    }
  }
  double top_force_n = 0.0;
  for (int i = 0; i <= 2 * mesh.columns(); ++i) {
    top_force_n += solid.force_n()[2 * i + 1];
  }
  EXPECT_NEAR(top_force_n, 0.5 * point.kirchhoff_mpa()[1] / 0.825, 1e-8);
}

TEST(PatchTest, FlatContactCarriesAUniformPressure) {
  const QuadMesh mesh = cylinder(0.0);
  const Tip flat{.radius_mm = 1e6, .elasticity = {.modulus_mpa = INFINITY}};
  Stepper stepper(Solid(mesh, {{.metal = steel()}}),
                  Contact(mesh, mesh.columns(), flat, TipStiffness(flat, 1.0, 1), 0.0, 210e5));
  for (int step = 1; step <= 20; ++step) {
    ASSERT_TRUE(stepper.advance({Load::Kind::depth, 0.005 * step}));
  }
  const double strain = stepper.specimen().plastic_strain(0);
  for (int element = 1; element < mesh.elements(); ++element) {
    EXPECT_NEAR(stepper.specimen().plastic_strain(element), strain, 2e-5);
  }
  EXPECT_NEAR(strain, -std::log(0.9) - steel().flow.stress_mpa(strain) / 210e3, 2e-5);
  EXPECT_NEAR(stepper.contact().force_n / (std::numbers::pi * steel().flow.stress_mpa(strain) / 0.9), 1.0, 1e-3);
}

class PlasticSolid : public ::testing::Test {
 protected:
  void SetUp() override {
    Random random(3);
    ASSERT_TRUE(solid.evaluate(stretch(solid.mesh(), 1.05, 0.907)));
    solid.accept();
    displacement = stretch(solid.mesh(), 1.1, 0.826);
    for (int i = 0; i < displacement.size(); ++i) {
      displacement[i] +=
          held[i] ? 0.0 : random.normal(0.0, 1e-4) + (i % 2 == 0 ? 0.05 * displacement[i + 1] * displacement[i] : 0.0);
      if (!held[i]) {
        free_unknowns.push_back(i);
      }
    }
    ASSERT_TRUE(solid.evaluate(displacement));
  }

  /// The whole tangent of the free unknowns.
  Eigen::MatrixXd tangent() {
    Condenser whole(solid.mesh(), held, free_unknowns);
    whole.condense(solid);
    return Eigen::MatrixXd::NullaryExpr(free_unknowns.size(), free_unknowns.size(),
                                        [&](auto i, auto j) { return whole.stiffness(i, j); });
  }

  Solid solid{cylinder(0.3), {{.metal = steel()}}};
  std::vector<bool> held = solid.mesh().supports();
  std::vector<int> free_unknowns;
  Eigen::VectorXd displacement;
};

TEST_F(PlasticSolid, TangentMatchesCentralDifferences) {
  const Eigen::MatrixXd analytic = tangent();
  for (std::size_t j = 0; j < free_unknowns.size(); ++j) {
    const auto force_at = [&](double shift) -> Eigen::VectorXd {
      Solid shifted = solid;
      EXPECT_TRUE(
          shifted.evaluate(displacement + shift * Eigen::VectorXd::Unit(displacement.size(), free_unknowns[j])));
      shifted.accept();
      for (int element = 0; element < solid.mesh().elements(); ++element) {
        EXPECT_GT(shifted.plastic_strain(element), solid.plastic_strain(element) + 0.05);
      }
      return shifted.force_n()(free_unknowns);
    };
    EXPECT_LT(((force_at(1e-7) - force_at(-1e-7)) / 2e-7 - analytic.col(j)).norm(), 1e-6 * analytic.col(j).norm());
  }
}

TEST_F(PlasticSolid, NestedDissectionAgreesWithADenseSolve) {
  const Eigen::VectorXd expected = tangent().partialPivLu().solve(-solid.force_n()(free_unknowns));
  Condenser condenser(solid.mesh(), held, {1, 2, 3, 4, 5});
  condenser.condense(solid);
  DenseMatrix reduced(5);
  for (int i = 0; i < 5; ++i) {
    reduced(i, 5) = -condenser.force_n(i);
    for (int j = 0; j < 5; ++j) {
      reduced(i, j) = condenser.stiffness(i, j);
    }
  }
  solve_general(reduced);
  const Eigen::VectorXd found = condenser.expand(Eigen::VectorXd::Map(reduced.column(5), 5))(free_unknowns);
  EXPECT_LT((found - expected).norm(), 1e-8 * expected.norm());
}

}  // namespace
}  // namespace sheetlab::fem
