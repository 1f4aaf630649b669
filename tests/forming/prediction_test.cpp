#include "forming/prediction/prediction.hpp"

#include "core/series.hpp"
#include "forming/prediction/marciniak.hpp"
#include "support/support.hpp"

namespace sheetlab::forming {
namespace {

using ::testing::HasSubstr;

/// In the coarse rows that a user would type.
measurement::FlowResult power_law(double exponent, double plateau_strain = 1e-4) {
  measurement::FlowResult flow{.rm_mpa = {400.0}, .supported_strain = 0.25};
  for (const double strain : linspace(0.0, 1.0, 101)) {
    flow.curve.plastic_strain.push_back(strain);
    flow.curve.flow_stress_mpa.push_back(600.0 * std::pow(std::max(strain, plateau_strain), exponent));
  }
  return flow;
}

double major_at(const GroovedSheet& sheet, double path) { return groove_limit(sheet, path).value().major; }

TEST(Marciniak, FollowsTheClosedFormInPlaneStrainWithOrWithoutAPlateau) {
  for (const auto& [imperfection, major] : {std::pair{0.99, 0.143}, {0.999, 0.181}, {0.9999, 0.194}}) {
    for (const double plateau_strain : {1e-4, 0.03}) {
      const SmoothHardening hardening(power_law(0.2, plateau_strain).curve);
      EXPECT_NEAR(major_at({hardening, {}, imperfection}, 0.0), major, 0.002);
      EXPECT_NEAR(major_at({hardening, material::YieldFunction::barlat89({2.0, 1.5, 2.4}, 6), imperfection}, 0.0),
                  major, 0.002);
    }
  }
}

TEST(Marciniak, TendsToHillsLineAndAngle) {
  GroovedSheet sheet{SmoothHardening(power_law(0.2).curve), {}, 0.99};
  EXPECT_NEAR(major_at(sheet, -0.5), 0.27, 0.01);
  sheet.imperfection = 0.9999;
  const GrooveLimit limit = groove_limit(sheet, -0.5).value();
  EXPECT_NEAR(limit.major, 0.38, 0.01);
  EXPECT_NEAR(std::tan(limit.angle_rad) * std::exp(limit.major - limit.minor), std::sqrt(0.5), 0.03);
  EXPECT_NEAR(major_at(sheet, -0.25), 0.2 / 0.75, 0.012);
}

TEST(Marciniak, FindsTheLeastOfAllGroovesOnAnAnisotropicSheet) {
  const GroovedSheet sheet{SmoothHardening(power_law(0.2).curve), material::YieldFunction::barlat89({1.8, 1.1, 2.3}, 6),
                           0.996, 0.01};
  for (const double path : {-0.6, -0.2, 0.3, 1.0}) {
    double least = 2.0;
    for (const double angle_rad : linspace(0.0, 1.55, 156)) {
      least = std::min(least, limit_of_groove(sheet, path, angle_rad).value_or(GrooveLimit{2.0}).major);
    }
    EXPECT_NEAR(major_at(sheet, path), least, 0.003) << path;
  }
}

/// Hutchinson and Neale (1977): in plane strain, the integral of (e^n exp(-e))^(1/m) beside the groove is f0^(1/m)
/// times that in it, which runs to infinity.
TEST(Marciniak, FollowsTheLongWavelengthSolutionWithRateSensitivity) {
  constexpr double m = 0.02;
  constexpr double step = 1e-4;
  std::vector<double> integral{0.0};
  for (int k = 0; k < 20'000; ++k) {
    const double strain = (k + 0.5) * step;
    integral.push_back(integral.back() + std::exp((0.2 * std::log(strain / 0.2) - strain + 0.2) / m));
  }
  const auto expected =
      std::ranges::lower_bound(integral, std::pow(0.995, 1.0 / m) * integral.back()) - integral.begin();
  EXPECT_NEAR(major_at({SmoothHardening(power_law(0.2).curve), {}, 0.995, m}, 0.0), step * expected, 0.006);
}

TEST(Marciniak, CalibratesOnAPointAndOnItsOwnCurve) {
  const Prediction fitted = predict_marciniak(power_law(0.2), {.thickness_mm = 1.0, .measured = {{0.0}, {0.181}}});
  EXPECT_NEAR(fitted.figures.front().second, 0.999, 2e-4);
  const Prediction again = predict_marciniak(power_law(0.2), {.thickness_mm = 1.0, .measured = fitted.curve});
  EXPECT_NEAR(again.figures.front().second, fitted.figures.front().second, 2e-5);
  EXPECT_GT(fitted.extrapolated_share.back(), 0.5);
  EXPECT_THROW((void)predict_marciniak(power_law(0.2), {.thickness_mm = 1.0, .measured = {{0.0}, {0.3}}}), Refusal);
}

TEST(Prediction, TheBandFollowsTheDrawsSlopesAndNotTheirLevel) {
  measurement::FlowResult flow = power_law(0.2);
  for (const double exponent : linspace(0.162, 0.238, 39)) {
    flow.draws_mpa.push_back(power_law(exponent).curve.flow_stress_mpa);
  }
  const PredictionOptions options{.thickness_mm = 1.0};
  for (const auto predict : {predict_marciniak, predict_keeler}) {
    const measurement::LimitCurve curve = predict(flow, options).curve;
    for (const auto& [edge, exponent] : {std::pair{curve.low, 0.164}, {curve.high, 0.236}}) {
      EXPECT_NEAR(interpolate(edge.minor, edge.major, 0.0), predict(power_law(exponent), options).curve.major_at(0.0),
                  1e-3);
    }
  }
}

TEST(Prediction, KeelerAndAbspoelGiveTheirCheckValues) {
  const measurement::LimitCurve keeler = predict_keeler(power_law(0.18), {.thickness_mm = 1.0}).curve;
  // Straight lines between rows 0.01 apart move the exponent by 0.0002.
  EXPECT_NEAR(keeler.major_at(0.0), 0.2785, 3e-4);
  EXPECT_NEAR(keeler.major_at(-0.1), 0.3785, 3e-4);
  EXPECT_NEAR(std::expm1(keeler.major_at(std::log(1.2))), 0.321 + 0.12, 1e-3);
  const measurement::LimitCurve abspoel =
      predict_abspoel(power_law(0.2), {.thickness_mm = 1.0, .r_values = {{1.8, 1.8, 1.8}}, .a80_percent = 40.0}).curve;
  const auto near = ::testing::DoubleNear(6e-4);
  EXPECT_THAT(abspoel.minor, ::testing::Pointwise(near, {-0.390, 0.0, 0.321, 0.450}));
  EXPECT_THAT(abspoel.major, ::testing::Pointwise(near, {0.714, 0.336, 0.428, 0.450}));
}

TEST(Prediction, EachMethodRefusesWhatLiesOutsideItsRange) {
  const measurement::FlowResult flow = power_law(0.2);
  for (const auto predict : {predict_marciniak, predict_keeler, predict_abspoel}) {
    EXPECT_THROW((void)predict(flow, {.thickness_mm = 8.0, .a80_percent = 30.0}), Refusal);
  }
  for (const auto predict : {predict_keeler, predict_abspoel}) {
    EXPECT_THROW((void)predict(flow, {.thickness_mm = 1.0, .metal = material::aluminium, .a80_percent = 30.0}),
                 Refusal);
  }
  EXPECT_THROW((void)predict_marciniak(power_law(0.0), {.thickness_mm = 1.0}), Refusal);
  EXPECT_THAT(testing::error_of([&] { (void)predict_abspoel(flow, {.thickness_mm = 1.0}); }), HasSubstr("--a80"));
}

}  // namespace
}  // namespace sheetlab::forming
