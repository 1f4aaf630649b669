#include "material/hardening.hpp"

#include "material/j2_point.hpp"
#include "material/tensile_properties.hpp"
#include "support/support.hpp"

namespace sheetlab::material {
namespace {

class EveryLaw : public ::testing::TestWithParam<FlowCurve> {};

INSTANTIATE_TEST_SUITE_P(Hardening, EveryLaw,
                         ::testing::Values(Voce{400.0, 300.0, 250.0, 30.0}, Swift{900.0, 0.004, 0.18},
                                           HockettSherby{180.0, 520.0, 3.0, 0.7},
                                           Tabulated{{0.0, 0.03, 0.25, 1.0}, {300.0, 300.0, 520.0, 600.0}}));

TEST_P(EveryLaw, PointStretchedAtConstantVolumeFollowsTheCurve) {
  const Elasticity elasticity;
  J2Point point(elasticity, GetParam());
  for (int step = 1; step <= 40; ++step) {
    point.deform({.rr = std::exp(-0.01), .zz = std::exp(0.02), .hoop = std::exp(-0.01)});
    const double stress_mpa = point.kirchhoff_mpa()[1] - point.kirchhoff_mpa()[0];
    EXPECT_NEAR(stress_mpa, GetParam().stress_mpa(point.plastic_strain()), 0.05);
    EXPECT_NEAR(point.plastic_strain(), 0.02 * step - stress_mpa / (3.0 * elasticity.shear_mpa()), 1e-10);
  }
}

TEST(J2Point, RigidRotationOnlyTurnsTheStress) {
  J2Point point({}, Voce{400.0, 300.0, 250.0, 30.0});
  point.deform({.rr = 0.95, .zz = 1.1, .hoop = 0.957});
  const auto before = point.kirchhoff_mpa();
  const double strain = point.plastic_strain();
  point.deform({.rr = 0.0, .rz = -1.0, .zr = 1.0, .zz = 0.0});
  EXPECT_NEAR(point.kirchhoff_mpa()[0], before[1], 1e-6);
  EXPECT_NEAR(point.kirchhoff_mpa()[1], before[0], 1e-6);
  EXPECT_EQ(point.plastic_strain(), strain);
}

TEST(J2Point, LargeSimpleShearStaysAtTheShearYieldStress) {
  J2Point point({}, Voce{.sigma0_mpa = 300.0});
  for (int step = 0; step < 2000; ++step) {
    point.deform({.rz = 1e-3});
  }
  EXPECT_NEAR(point.kirchhoff_mpa()[2], 300.0 / std::sqrt(3.0), 0.01);
  EXPECT_NEAR(point.plastic_strain(), 2.0 / std::sqrt(3.0), 2e-3);
}

TEST(TensileProperties, SwiftLawNecksWhereConsidereSays) {
  const auto found = tensile_properties(Swift{900.0, 0.004, 0.18}, 1e30);
  EXPECT_NEAR(found.uniform_elongation, std::expm1(0.176), 1e-5);
  EXPECT_NEAR(found.rm_mpa, 900.0 * std::pow(0.18, 0.18) * std::exp(-0.176), 1e-6);
  EXPECT_NEAR(found.rp02_mpa, 900.0 * std::pow(0.006, 0.18) * std::exp(-0.002), 1e-6);
}

TEST(TensileProperties, AYieldPlateauIsNoNeck) {
  EXPECT_NEAR(tensile_properties(Tabulated{{0.0, 0.03, 0.25}, {300.0, 300.0, 520.0}}, 210e3).uniform_elongation,
              std::expm1(0.25), 1e-4);
}

TEST(FlowCurve, RejectsAStressThatTurnsNegative) {
  EXPECT_THROW(FlowCurve(Voce{400.0, -900.0, 100.0, 10.0}).validate(), InputError);
}

}  // namespace
}  // namespace sheetlab::material
