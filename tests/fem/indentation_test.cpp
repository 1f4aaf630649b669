#include "fem/indent/indentation.hpp"

#include <hwy/targets.h>

#include <nlohmann/json.hpp>

#include "core/random.hpp"
#include "core/series.hpp"
#include "io/table.hpp"
#include "support/support.hpp"

namespace sheetlab::fem {
namespace {

using material::Voce;
constexpr material::Elasticity rigid{.modulus_mpa = INFINITY};
constexpr Voce dp1000{630.0, 1100.0, 390.0, 72.0};

IndentJob paper_job(const Voce& voce, double friction = 0.0) {
  return {.metal = {{}, voce}, .friction = friction, .force_n = 120.0};
}

io::Table reference_table(const std::filesystem::path& path, const std::string& column) {
  return io::read_table(io::read_file(testing::reference_data() / path),
                        {.is_header = [&](const io::Table& table) { return table.has(column); }});
}

TEST(Indentation, ElasticIndentMatchesHertz) {
  for (const material::Elasticity& tip :
       {rigid, material::Elasticity{1140e3, 0.07}, material::Elasticity{620e3, 0.22}}) {
    const IndentJob job{.tip = {.radius_mm = 1.0, .elasticity = tip},
                        .metal = {{}, Voce{.sigma0_mpa = 1e6}},
                        .thickness_mm = 20.0,
                        .radius_mm = 20.0,
                        .force_n = 0.3};
    const IndentSummary run = simulate_indent(job);
    ASSERT_TRUE(run.converged());
    const double contact_mpa = 1.0 / (1.0 / tip.contact_mpa() + 1.0 / job.metal.elasticity.contact_mpa());
    const auto hertz_um = [&](double force_n) { return 1e3 * std::pow(0.75 * force_n / contact_mpa, 2.0 / 3.0); };
    for (const std::size_t i : {50, 75, 100}) {
      EXPECT_NEAR(run.loading.depth_um[i] / hertz_um(run.loading.force_n[i]), 1.0, 0.01);
    }
    EXPECT_NEAR(run.unloading.depth_um[10] / hertz_um(run.unloading.force_n[10]), 1.0, 0.01);
    EXPECT_NEAR(run.height_um.front(), 0.0, 1e-4);
    std::cout << "depth over Hertz's: " << run.peak_depth_um() / hertz_um(0.3) << '\n';
  }
}

TEST(Indentation, HalvingTheMeshHardlyMovesThePeakDepth) {
  for (IndentJob job : {paper_job(dp1000), paper_job({360.0, 710.0, 268.0, 22.0}, 0.15),
                        paper_job({1000.0, 200.0, 400.0, 100.0}, 0.3)}) {
    const double coarse_um = simulate_indent(job).peak_depth_um();
    job.refinement = 2;
    const double ratio = coarse_um / simulate_indent(job).peak_depth_um();
    EXPECT_NEAR(ratio, 1.0, 0.005);
    std::cout << "default over halved mesh: " << ratio << '\n';
  }
}

TEST(Indentation, CurveIsSmoothAndCloseToTheSteps) {
  const IndentSummary run = simulate_indent(paper_job(dp1000, 0.1));
  EXPECT_LT(run.ripple, 0.006);
  int bend_changes = 0;
  double last_bend = 0.0;
  const auto slope = [&](std::size_t i) {
    return (run.loading.depth_um[i] - run.loading.depth_um[i - 1]) /
           (run.loading.force_n[i] - run.loading.force_n[i - 1]);
  };
  for (std::size_t i = 2; i < run.loading.force_n.size(); ++i) {
    ASSERT_GT(slope(i), 0.0);
    bend_changes += static_cast<int>((slope(i) - slope(i - 1)) * last_bend < 0.0);
    last_bend = slope(i) - slope(i - 1);
  }
  EXPECT_LE(bend_changes, 1);
}

TEST(Indentation, DepthControlRetracesForceControl) {
  IndentJob job = paper_job(dp1000, 0.1);
  job.depth_mm = simulate_indent(job).peak_depth_um() / 1e3;
  job.force_n = 0.0;
  EXPECT_NEAR(simulate_indent(job).peak_force_n(), 120.0, 0.4);
}

TEST(Indentation, ScalesFromATinyTipToALargeBall) {
  const auto scaled = [](double scale) {
    const IndentJob job{.tip = {.radius_mm = 0.2 * scale},
                        .metal = {{}, dp1000},
                        .thickness_mm = 2.0 * scale,
                        .radius_mm = 3.0 * scale,
                        .friction = 0.1,
                        .force_n = 120.0 * scale * scale};
    return simulate_indent(job).peak_depth_um() / scale;
  };
  EXPECT_NEAR(scaled(0.05), scaled(25.0), 0.01);
}

TEST(Indentation, ServesOtherRigs) {
  const IndentJob ball{.tip = {.radius_mm = 1.0, .elasticity = {620e3, 0.22}},
                       .metal = {{}, dp1000},
                       .friction = 0.2,
                       .force_n = 2000.0};
  const IndentJob shallow{.tip = {.radius_mm = 0.1}, .metal = {{}, dp1000}, .friction = 0.1, .depth_mm = 0.0005};
  const IndentJob cone{.tip = {.flank_deg = 30.0},
                       .metal = {{}, dp1000},
                       .thickness_mm = 6.0,
                       .radius_mm = 10.0,
                       .friction = 0.1,
                       .force_n = 1471.0};
  for (const IndentJob& job : {ball, shallow, cone}) {
    const IndentSummary run = simulate_indent(job);
    ASSERT_TRUE(run.converged());
    // Tabor: the mean pressure is near three times the flow stress, and less while elasticity still counts.
    const double pressure_mpa = run.peak_force_n() / (M_PI * std::pow(run.contact_radius_um / 1e3, 2));
    const double strain = 0.2 * std::sin(job.tip.slope_rad(run.contact_radius_um / 1e3));
    EXPECT_THAT(pressure_mpa / dp1000.stress_mpa(strain), ::testing::AllOf(::testing::Gt(2.3), ::testing::Lt(3.2)));
  }
}

TEST(Indentation, SaysWhenTheBallIsBuried) {
  EXPECT_EQ(simulate_indent(paper_job({150.0, 50.0, 100.0, 15.0})).status, IndentSummary::Status::buried);
}

TEST(Indentation, ConvergesAcrossThePrior) {
  Random random(11);
  for (int i = 0; i < 20; ++i) {
    const Voce voce{random.uniform(340, 1050), random.uniform(50, 1150), random.uniform(170, 460),
                    random.uniform(15, 115)};
    EXPECT_TRUE(simulate_indent(paper_job(voce, random.uniform(0.0, 0.3))).converged()) << i;
  }
}

TEST(Indentation, EveryInstructionSetGivesTheSameDepth) {
  const double expected_um = simulate_indent(paper_job(dp1000, 0.1)).peak_depth_um();
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_NEAR(simulate_indent(paper_job(dp1000, 0.1)).peak_depth_um(), expected_um, 0.01) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Indentation, AgreesWithCodeAster) {
  SKIP_WITHOUT_REFERENCE_DATA();
  for (const std::string name : {"dp1000-base", "dp600-base", "s690-laser-weld"}) {
    const auto folder = testing::reference_data() / "indentation" / name;
    const auto reference = nlohmann::json::parse(io::read_file(folder / "case.json").bytes);
    const auto& voce = reference.at("voce");
    const IndentSummary run = simulate_indent(paper_job({voce[0], voce[1], voce[2], voce[3]}));
    const double ratio = run.peak_depth_um() / reference.at("smoothed_depth_um").get<double>();
    const io::Table profile = reference_table(folder / "profile-smoothed.csv", "radius");
    std::vector<double> squares;
    for (const double radius_um : linspace(0.0, 300.0, 301)) {
      squares.push_back(std::pow(interpolate(run.radius_um, run.height_um, radius_um) -
                                     interpolate(profile.columns[0].values, profile.columns[1].values, radius_um),
                                 2));
    }
    EXPECT_NEAR(ratio, 1.0, 0.012);
    EXPECT_LT(std::sqrt(mean(squares)), 0.3);
    std::cout << name << ": depth ratio " << ratio << ", profile " << std::sqrt(mean(squares)) << " um rms\n";
  }
}

TEST(Indentation, AgreesWithPublishedAbaqusRuns) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const io::Table runs = reference_table("real/abaqus-sphere/runs.csv", "half_force");
  ASSERT_EQ(runs.rows(), 30U);
  double worst = 0.0;
  for (std::size_t row = 0; row < runs.rows(); ++row) {
    const auto value = [&](const char* name) { return runs.find(name)->values[row]; };
    const material::Tabulated flow{{0.0, 0.1}, {value("yield"), value("yield") + 0.1 * value("slope")}};
    const IndentSummary run = simulate_indent({.tip = {.radius_mm = 0.1, .elasticity = rigid},
                                               .metal = {{1e3 * value("modulus"), 0.3}, flow},
                                               .thickness_mm = 0.15,
                                               .radius_mm = 0.15,
                                               .depth_mm = value("depth") / 1e3});
    ASSERT_TRUE(run.converged());
    worst = std::max(
        {worst, std::abs(run.peak_force_n() / value("force") - 1.0),
         std::abs(interpolate(run.loading.depth_um, run.loading.force_n, value("half_depth")) / value("half_force") -
                  1.0)});
  }
  EXPECT_LT(worst, 0.02);
  std::cout << "greatest difference in force: " << worst << '\n';
}

}  // namespace
}  // namespace sheetlab::fem
