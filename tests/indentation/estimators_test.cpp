#include "indentation/curve_branches.hpp"
#include "indentation/simulated_lab.hpp"

namespace sheetlab::indentation {
namespace {

using ::testing::HasSubstr;

class EveryEstimator : public ::testing::TestWithParam<Estimator> {};
INSTANTIATE_TEST_SUITE_P(Contract, EveryEstimator, ::testing::ValuesIn(estimators().begin(), estimators().end()));

TEST_P(EveryEstimator, GivesARisingCurveNearTheTruth) {
  SimulatedLab lab;
  const measurement::FlowResult flow = lab.read({.curves = {lab.curve(dp800)}}, GetParam().name).flow;
  EXPECT_LT(stress_error(flow.curve, dp800), 0.08);
  EXPECT_TRUE(std::ranges::is_sorted(flow.curve.flow_stress_mpa));
  EXPECT_EQ(flow.curve.plastic_strain.front(), 0.0);
  EXPECT_GE(flow.curve.plastic_strain.back(), 1.0);
  EXPECT_LT(flow.rp02_mpa.value, flow.rm_mpa.value);
  EXPECT_TRUE((measurement::Range{0.05, 0.5}.holds(flow.supported_strain)));
}

TEST_P(EveryEstimator, RefusesAnotherPeakForce) {
  SimulatedLab lab{.rig = {.force_n = 100.0}};
  const Evidence evidence{.curves = {lab.curve(dp800)}};
  lab.rig.force_n = 120.0;
  EXPECT_THAT(lab.refusal(evidence, GetParam().name), HasSubstr("but the rig states 120 N"));
}

TEST_P(EveryEstimator, RefusesRepeatsOfDifferentSteels) {
  SimulatedLab lab;
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(dp800), lab.curve(material::Voce{1000.0, 200.0, 400.0, 100.0})}},
                          GetParam().name),
              HasSubstr("contradicts"));
}

TEST_P(EveryEstimator, RejectsACurveWithoutLoading) {
  SimulatedLab lab;
  measurement::Curve curve = lab.curve(dp800).curve;
  curve.force_n.erase(curve.force_n.begin(), curve.force_n.end() - 65);
  curve.depth_um.erase(curve.depth_um.begin(), curve.depth_um.end() - 65);
  EXPECT_THAT(testing::error_of([&] { (void)lab.read({.curves = {{curve}}}, GetParam().name); }),
              HasSubstr("no loading branch"));
}

TEST(PaperMethod, ReadsAProfile) {
  SimulatedLab lab;
  EXPECT_LT(lab.mean_stress_error(false, "paper"), 0.03);
}

TEST(PaperMethod, RefusesWhatItWasNotTrainedOn) {
  SimulatedLab lab;
  const material::Voce very_hard{1600.0, 500.0, 400.0, 80.0};
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(very_hard)}}, "paper"),
              HasSubstr("outside what the model was trained on"));
  EXPECT_THAT(lab.refusal({.profiles = {lab.profile(very_hard)}}, "paper"),
              HasSubstr("outside what the model was trained on"));
  lab.rig.tip_radius_mm = {0.25, 0.25};
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(dp800)}}, "paper"), HasSubstr("another tip"));
}

TEST(InverseFe, RecoversACleanSwiftSteel) {
  SimulatedLab lab{.errors = LabErrors::none()};
  const material::Swift truth{1250.0, 0.004, 0.15};
  const IndentResult result =
      lab.read({.curves = {lab.curve(truth)}, .profiles = {lab.profile(truth)}}, "inverse-fe", "swift");
  EXPECT_LT(stress_error(result.flow.curve, truth), 0.01);
  EXPECT_NEAR(figure(result.diagnostics, "swift_exponent"), 0.15, 0.01);
}

TEST(InverseFe, RecoversACleanVoceSteelFromItsProfile) {
  SimulatedLab lab{.errors = LabErrors::none()};
  EXPECT_LT(stress_error(lab.read({.profiles = {lab.profile(dp800)}}, "inverse-fe").flow.curve, dp800), 0.01);
}

/// The curve with an elastic loop down to a fifth of the force at every 40th point.
measurement::Curve with_partial_unloadings(const measurement::Curve& plain, double loop_um_at_peak) {
  measurement::Curve curve;
  for (std::size_t i = 0; i < plain.force_n.size(); ++i) {
    const bool loops = i > 40 && i < 240 && i % 40 == 0;
    for (int k = loops ? -10 : 10; k <= 10; ++k) {
      const double share = 1.0 - 0.08 * (10 - std::abs(k));
      curve.force_n.push_back(share * plain.force_n[i]);
      curve.depth_um.push_back(plain.depth_um[i] - loop_um_at_peak * std::sqrt(std::abs(plain.force_n[i]) / 120.0) *
                                                       (1.0 - std::pow(share, 2.0 / 3.0)));
    }
  }
  return curve;
}

TEST(CurveBranches, FindZeroCreepAndUnloadingsDespiteOffsetsAndSpikes) {
  SimulatedLab lab{.errors = {.zero_point_um = 0.0, .compliance_nm_per_n = {}, .gain_sd = 0.0}};
  const fem::IndentSummary run = lab.indent(dp800);
  measurement::Curve curve = with_partial_unloadings(measure_curve(run, lab.errors, lab.random), 3.0);
  for (std::size_t i = 0; i < curve.force_n.size(); ++i) {
    curve.force_n[i] += 0.7;
    curve.depth_um[i] += i + 65 < curve.force_n.size() ? 100.0 : 100.6;
  }
  curve.force_n[50] = 500.0;
  curve.depth_um[70] = 0.0;
  const CurveBranches branches = split_curve(curve);
  EXPECT_NEAR(branches.peak_force_n, 120.0, 0.05);
  EXPECT_NEAR(branches.zero_um(), 100.0, 0.1);
  EXPECT_NEAR(branches.peak_depth_um(), run.peak_depth_um(), 0.12);
  EXPECT_NEAR(branches.creep_um(), 0.6, 0.07);
  EXPECT_EQ(branches.unloadings.size(), 5U);
}

TEST(Tabor, OneOrManyUnloadingsAgree) {
  SimulatedLab lab{.rig = {.compliance_nm_per_n = {}}, .errors = LabErrors::none()};
  const fem::IndentSummary run = lab.indent(dp800);
  const measurement::Curve plain = measure_curve(run, lab.errors, lab.random);
  const IndentResult many = lab.read(
      {.curves = {{with_partial_unloadings(plain, run.peak_depth_um() - run.unloading.depth_um.back())}}}, "tabor");
  EXPECT_EQ(figure(many.diagnostics, "points"), 5.0);
  EXPECT_LT(stress_error(many.flow.curve, lab.read({.curves = {{plain}}}, "tabor").flow.curve), 0.02);
}

}  // namespace
}  // namespace sheetlab::indentation
