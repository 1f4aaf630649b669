#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/bayes/calibration.hpp"
#include "indentation/simulated_lab.hpp"

namespace sheetlab::indentation {
namespace {

using material::Voce;
using measurement::Range;
using measurement::Rig;
using ::testing::HasSubstr;

/// A 90 % interval need not hold a steel from a corner of the prior, as DP800 is.
constexpr Voce middling{650.0, 500.0, 300.0, 55.0};

Range band(const IndentResult& result, double strain) {
  const auto& flow = result.flow;
  return {interpolate(flow.curve.plastic_strain, flow.low_mpa, strain),
          interpolate(flow.curve.plastic_strain, flow.high_mpa, strain)};
}

Voce scaled(const Voce& voce, double factor) {
  return {factor * voce.sigma0_mpa, factor * voce.r0_mpa, factor * voce.r_inf_mpa, voce.b};
}

Rig scale_rig(const char* name, double thickness_mm) {
  Rig rig = measurement::preset_rig(name).value_or(Rig{});
  rig.thickness_mm = thickness_mm;
  rig.set_metal("steel");
  return rig;
}

TEST(Bayes, MoreEvidenceNarrowsTheInterval) {
  SimulatedLab lab;
  const IndentResult diameter = lab.read({.diameters = {lab.diameter(middling)}});
  const IndentResult curve = lab.read({.curves = {lab.curve(middling)}});
  const IndentResult both = lab.read({.curves = {lab.curve(middling)}, .profiles = {lab.profile(middling)}});
  for (const IndentResult* result : {&diameter, &curve, &both}) {
    EXPECT_TRUE(band(*result, 0.1).holds(middling.stress_mpa(0.1)));
    EXPECT_GT(band(*result, 1.0).width(), 1.3 * band(*result, 0.15).width());
  }
  EXPECT_GT(band(diameter, 0.02).width(), band(curve, 0.02).width());
  EXPECT_GT(band(curve, 0.02).width(), band(both, 0.02).width());
  EXPECT_LT(lab.mean_stress_error(true), 0.02);
  EXPECT_THAT(diameter.flow.warnings, ::testing::Contains(HasSubstr("fixes little")));
}

TEST(Bayes, DiametersAtSeveralForcesFixMoreThanOne) {
  SimulatedLab lab{.rig = scale_rig("HBW2.5/187.5", 8.0)};
  Evidence evidence;
  for (const double force_n : {153.0, 153.0, 153.0, 613.0, 613.0, 613.0, 1839.0, 1839.0, 1839.0}) {
    lab.rig.force_n = force_n;
    evidence.diameters.push_back(lab.diameter(dp800));
  }
  const Range several = band(lab.read(evidence), 0.02);
  EXPECT_TRUE(several.holds(dp800.stress_mpa(0.02)));
  EXPECT_LT(several.width(), 0.8 * band(lab.read({.diameters = {evidence.diameters.back()}}), 0.02).width());
}

TEST(Bayes, FindsZeroPointAndComplianceAndWarnsAtTheBound) {
  SimulatedLab lab{.errors = {.zero_point_um = 0.0, .compliance_nm_per_n = {14.0, 14.0}}};
  CurveEvidence shifted = lab.curve(dp800);
  std::ranges::for_each(shifted.curve.depth_um, [](double& depth_um) { depth_um += 7.5; });
  const IndentResult result = lab.read({.curves = {shifted}});
  EXPECT_NEAR(figure(result.corrections, "zero_point_um"), 7.5, 0.15);
  EXPECT_NEAR(figure(result.corrections, "compliance_nm_per_n"), 14.0, 1.5);
  EXPECT_THAT(result.flow.warnings, ::testing::Contains(HasSubstr("frame compliance")));
}

TEST(Bayes, EstimatesTheScatterOfRepeats) {
  SimulatedLab lab;
  Evidence evidence;
  for (const double factor : {0.95, 0.98, 1.0, 1.02, 1.05}) {
    evidence.curves.push_back(lab.curve(scaled(middling, factor)));
  }
  const IndentResult result = lab.read(evidence);
  EXPECT_NEAR(figure(result.diagnostics, "spot_scatter_percent"), 3.8, 1.2);
  EXPECT_TRUE(band(result, 0.1).holds(middling.stress_mpa(0.1)));
}

TEST(Bayes, RefusesMaterialsOutsideThePrior) {
  SimulatedLab lab;
  const Voce very_hard{2000.0, 300.0, 200.0, 50.0};
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(very_hard)}}), HasSubstr("outside the prior"));
  EXPECT_THAT(lab.refusal({.profiles = {lab.profile(very_hard)}}), HasSubstr("outside the prior"));
  lab.rig.force_n = 40.0;
  const Voce mild{150.0, 300.0, 200.0, 15.0};
  const Evidence evidence{.curves = {lab.curve(mild)}};
  EXPECT_THAT(lab.refusal(evidence), HasSubstr("outside the prior"));
  EXPECT_THAT(lab.refusal({.profiles = {lab.profile(mild)}}), HasSubstr("outside the prior"));
  lab.rig.set_metal("steel");
  EXPECT_TRUE(band(lab.read(evidence), 0.1).holds(mild.stress_mpa(0.1)));
}

TEST(Bayes, RefusesACurveAndAProfileOfDifferentSteels) {
  SimulatedLab lab;
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(dp800)}, .profiles = {lab.profile(scaled(dp800, 1.15))}}),
              HasSubstr("contradicts itself"));
}

TEST(Bayes, RefusesAProfileFromAnotherTip) {
  SimulatedLab lab{.rig = {.tip_radius_mm = {0.25, 0.25}}};
  const Evidence evidence{.profiles = {lab.profile(dp800)}};
  lab.rig = {};
  EXPECT_THAT(lab.refusal(evidence), HasSubstr("no material explains"));
}

TEST(Bayes, AllowsForThinZincAndRefusesThick) {
  SimulatedLab lab{.rig = scale_rig("HBW2.5/187.5", 3.0)};
  lab.rig.coating_um = 7.0;
  EXPECT_TRUE(band(lab.read({.profiles = {lab.profile(dp800)}}), 0.05).holds(dp800.stress_mpa(0.05)));
  lab.rig = {.coating_um = 7.0};
  EXPECT_THAT(lab.refusal({.diameters = {{"diameter", 250.0, 1.0}}}), HasSubstr("grind off the zinc"));
}

TEST(Bayes, AllowsForAThinSheetAndRefusesAFoilOrANearEdge) {
  SimulatedLab lab{.rig = {.thickness_mm = 0.5}};
  EXPECT_LT(lab.mean_stress_error(false), 0.03);
  lab.rig.thickness_mm = 0.2;
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(dp800)}}), HasSubstr("too thin"));
  lab.rig = {.edge_distance_mm = 0.3};
  EXPECT_THAT(lab.refusal({.curves = {lab.curve(dp800)}}), HasSubstr("edge is too near"));
}

TEST(Bayes, OneModelServesAluminiumUnderALargerBall) {
  SimulatedLab lab{.rig = {.tip_radius_mm = {1.0, 1.0},
                           .tip_elasticity = {620e3, 0.22},
                           .force_n = 500.0,
                           .thickness_mm = 4.0,
                           .edge_distance_mm = 10.0}};
  lab.rig.set_metal("aluminium");
  const Voce aa6016{120.0, 120.0, 140.0, 14.0};
  EXPECT_LT(
      stress_error(lab.read({.curves = {lab.curve(aa6016)}, .profiles = {lab.profile(aa6016)}}).flow.curve, aa6016),
      0.03);
}

TEST(Bayes, ReadsARockwellNumberWithItsMinorLoad) {
  SimulatedLab lab{.rig = scale_rig("HR30N", 2.0)};
  const fem::IndentSummary run = lab.indent(dp800);
  const auto scale = measurement::hardness_scale("HR30N").value_or(measurement::HardnessScale{});
  const fem::Branch back = run.unloading.reversed();
  const double lasting_um = interpolate(back.force_n, back.depth_um, scale.minor_force_n) -
                            interpolate(run.loading.force_n, run.loading.depth_um, scale.minor_force_n);
  EXPECT_TRUE(
      band(lab.read({.hardnesses = {{"hardness", scale, 100.0 - lasting_um}}}), 0.1).holds(dp800.stress_mpa(0.1)));
}

TEST(Bayes, NamesTheTrainingCommandOutsideItsRange) {
  SimulatedLab lab{.rig = {.friction = {0.4, 0.45}}};
  EXPECT_THAT(lab.refusal({.diameters = {{"diameter", 250.0, 1.0}}}), HasSubstr("sheetlab train indent"));
}

TEST(Bayes, DoesNotDependOnTheThreadCount) {
  SimulatedLab lab;
  const Evidence evidence{.profiles = {lab.profile(dp800)}};
  std::vector<double> alone;
  with_threads(1, [&] { alone = lab.read(evidence).flow.low_mpa; });
  EXPECT_EQ(lab.read(evidence).flow.low_mpa, alone);
}

TEST(Calibration, FindsAWornTipASoftFrameAndTheFriction) {
  SimulatedLab lab{.rig = {.tip_radius_mm = {0.213, 0.213}, .friction = {0.06, 0.06}},
                   .errors = {.compliance_nm_per_n = {25.0, 25.0}}};
  const Rig found = calibrate({.curves = {lab.curve(dp800)}, .profiles = {lab.profile(dp800)}}, dp800, Rig{},
                              decode_model(io::shipped_model("sphere")).surrogate_or_refuse(), 0);
  EXPECT_NEAR(found.tip_radius_mm.middle(), 0.213, 0.003);
  EXPECT_NEAR(found.compliance_nm_per_n.middle(), 25.0, 1.5);
  EXPECT_LT(found.compliance_nm_per_n.width(), 0.5 * Rig{}.compliance_nm_per_n.width());
  EXPECT_NEAR(found.friction.middle(), 0.06, 0.03);
}

}  // namespace
}  // namespace sheetlab::indentation
