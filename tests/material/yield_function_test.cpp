#include "material/yield_function.hpp"

#include <numbers>

#include "support/support.hpp"

namespace sheetlab::material {
namespace {

constexpr RValues lankford{1.8, 1.2, 2.1};

class EveryYieldFunction : public ::testing::TestWithParam<int> {
 protected:
  const YieldFunction function = YieldFunction::barlat89(lankford, GetParam());
};

TEST_P(EveryYieldFunction, GivesBackItsRValuesAndTheStressAlongRolling) {
  EXPECT_NEAR(function.r_value(0.0), lankford.r0, 1e-6);
  EXPECT_NEAR(function.r_value(std::numbers::pi / 4.0), lankford.r45, 1e-6);
  EXPECT_NEAR(function.r_value(std::numbers::pi / 2.0), lankford.r90, 1e-6);
  EXPECT_NEAR(function.at({300.0, 0.0, 0.0}).equivalent, 300.0, 1e-6);
}

TEST_P(EveryYieldFunction, IsHomogeneousAndItsGradientMatchesDifferences) {
  const auto at = [&](double xx, double yy, double xy) {
    return function.at({310 + xx, -90 + yy, 70 + xy}).equivalent;
  };
  const auto [equivalent, flow] = function.at({310, -90, 70});
  EXPECT_NEAR(function.at({930, -270, 210}).equivalent, 3.0 * equivalent, 1e-6);
  constexpr double step = 0.01;
  EXPECT_NEAR((at(step, 0, 0) - at(-step, 0, 0)) / (2 * step), flow.xx, 1e-6);
  EXPECT_NEAR((at(0, step, 0) - at(0, -step, 0)) / (2 * step), flow.yy, 1e-6);
  EXPECT_NEAR((at(0, 0, step) - at(0, 0, -step)) / (2 * step), flow.xy, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(Exponents, EveryYieldFunction, ::testing::Values(2, 6, 8));

TEST(YieldFunction, MatchesTheFormulasOfVonMisesAndHill) {
  constexpr double x = 310;
  constexpr double y = -90;
  constexpr double shear = 70;
  EXPECT_NEAR(YieldFunction().at({x, y, shear}).equivalent, std::sqrt(x * x - x * y + y * y + 3 * shear * shear), 1e-6);
  const auto [r0, r45, r90] = lankford;
  const double hill = x * x - 2 * r0 / (1 + r0) * x * y + r0 * (1 + r90) / (r90 * (1 + r0)) * y * y +
                      (r0 + r90) * (1 + 2 * r45) / (r90 * (1 + r0)) * shear * shear;
  EXPECT_NEAR(YieldFunction::hill48(lankford).at({x, y, shear}).equivalent, std::sqrt(hill), 1e-6);
}

TEST(YieldFunction, RefusesWhatItWouldIgnore) {
  EXPECT_THROW((void)YieldFunction::named("mises", lankford, 6), InputError);
  EXPECT_THROW((void)YieldFunction::named("tresca", {}, 6), InputError);
  EXPECT_THROW((void)YieldFunction::barlat89({}, 7), InputError);
}

}  // namespace
}  // namespace sheetlab::material
