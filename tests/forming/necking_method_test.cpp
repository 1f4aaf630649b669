#include "forming/necking_method.hpp"

#include <gmock/gmock.h>

#include "forming/siamese/model.hpp"
#include "forming/simulation/simulated_test.hpp"
#include "io/model_file.hpp"

namespace sheetlab::forming {
namespace {

using fem::membrane::NakajimaTest;

/// A material that the shipped model has not seen.
SimulatedTest simulated(const NakajimaTest& test, const DicOptions& dic = {}, int seed = 11) {
  return simulate_test(test, {.flow_curve = material::Swift{800.0, 0.004, 0.16}, .rate_sensitivity = 0.006}, dic, seed);
}

Finding finding_of(const NeckingMethod& method, std::vector<measurement::DicStage> stages) {
  static const NeckingModel model = NeckingModel::decode(io::shipped_model("flc"));
  const std::vector repeats{prepare_specimen(record_on_grid(std::move(stages), {}))};
  return method.find(repeats, {model}).at(0);
}

/// The contract of every method.
TEST(EveryNeckingMethod, FindsANeckAndInventsNone) {
  const SimulatedTest necked = simulated({.blank = {.width_mm = 90.0, .element_mm = 1.0}});
  const SimulatedTest brittle = simulated({.blank = {.width_mm = 50.0, .element_mm = 1.0}, .crack_excess = 0.03});
  ASSERT_FALSE(brittle.truth.onset);
  const std::size_t onset = necked.truth.onset.value();
  for (const NeckingMethod& method : necking_methods()) {
    SCOPED_TRACE(method.name);
    const Finding found = finding_of(method, necked.stages);
    ASSERT_TRUE(found.limit) << found.reason;
    EXPECT_LT(found.limit->stage, std::ssize(necked.truth.path));
    // The cross-section method cuts the neck off, and so lies about 0.05 lower.
    EXPECT_NEAR(found.limit->major, necked.truth.path[onset].major - (found.section ? 0.05 : 0.0), 0.03);
    EXPECT_NEAR(found.limit->minor, necked.truth.path[onset].minor, 0.02);
    for (const auto& stages :
         {brittle.stages, {necked.stages.begin(), necked.stages.begin() + static_cast<long>(onset) - 14}}) {
      const Finding none = finding_of(method, stages);
      EXPECT_FALSE(none.limit);
      EXPECT_FALSE(none.reason.empty());
    }
  }
}

void expect_onset_in_window(const SimulatedTest& test, std::size_t stride = 1) {
  std::vector<measurement::DicStage> stages;
  for (std::size_t k = 0; k < test.stages.size(); k += stride) {
    stages.push_back(test.stages[k]);
  }
  const Finding found = finding_of(necking_methods({"siamese"}).front(), stages);
  ASSERT_TRUE(found.limit) << found.reason;
  EXPECT_GE(found.limit->stage + 3, test.truth.onset.value());
  EXPECT_LE(found.limit->stage, test.truth.localized.value());
}

/// The aim for a campaign is 18 of 21 in the window, so one of these nine may miss it, though not by much.
TEST(Siamese, FindsTheOnsetOfNarrowSpecimensAtAnyPitch) {
  int in_window = 0;
  for (const double pitch_mm : {0.25, 0.45, 0.9}) {
    for (const int seed : {11, 12, 13}) {
      const SimulatedTest test =
          simulated({.blank = {.width_mm = 20.0}}, {.pitch_mm = pitch_mm, .window = pitch_mm > 0.6 ? 3 : 5}, seed);
      const Limit limit = finding_of(necking_methods({"siamese"}).front(), test.stages).limit.value();
      const auto onset = static_cast<long>(test.truth.onset.value());
      in_window +=
          static_cast<int>(limit.stage + 3 >= onset && std::cmp_less_equal(limit.stage, test.truth.localized.value()));
      EXPECT_NEAR(limit.major, test.truth.path[onset].major, 0.04) << pitch_mm << ", seed " << seed;
    }
  }
  EXPECT_GE(in_window, 8);
}

TEST(Siamese, FindsANeckAwayFromTheCentreWithHalfTheStagesToo) {
  const SimulatedTest test = simulated({.blank = {.width_mm = 100.0, .element_mm = 0.9}, .friction = 0.09});
  EXPECT_GT(std::abs(test.truth.neck.row - 39), 15);
  expect_onset_in_window(test);
  expect_onset_in_window(test, 2);
}

TEST(Siamese, IsNotFooledByPlcBands) {
  expect_onset_in_window(simulated({.blank = {.width_mm = 60.0, .element_mm = 1.0}}, {.plc = true}));
}

TEST(LineFit, ReturnsTheKneeOfTwoExactLines) {
  std::vector<measurement::DicStage> stages;
  for (long k = 0; k <= 100; ++k) {
    const auto time = static_cast<float>(k);
    measurement::DicStage& stage = stages.emplace_back(measurement::DicStage{k, time});
    for (int row = 0; row < 30; ++row) {
      for (int column = 0; column < 30; ++column) {
        const float late = std::abs(row - 15) <= 1 ? std::max(0.0F, time - 88.0F) : 0.0F;
        stage.facets.push_back(
            {column, row, {0.5F * column, 0.5F * row, 0.0F}, 0.002F * time + 0.004F * late * late, 0.0F});
      }
    }
  }
  const Limit limit = finding_of(necking_methods({"line-fit"}).front(), stages).limit.value();
  EXPECT_EQ(limit.stage, 88);
  EXPECT_NEAR(limit.major, 0.176, 1e-4);
}

TEST(Section, ReturnsTheTopOfAnExactInverseParabolaUnderASpike) {
  std::vector<measurement::DicStage> stages;
  for (long k = 0; k <= 41; ++k) {
    measurement::DicStage& stage = stages.emplace_back(measurement::DicStage{k, k});
    const float share = static_cast<float>(std::min(k, 40L)) / 40.0F;
    for (int row = 0; row < 101; ++row) {
      const float y = 0.5F * static_cast<float>(row - 50);
      const float major = share * 0.3F / (1.0F + 0.004F * y * y);
      const float spike = 0.25F * std::pow(share, 12.0F) * std::exp(-std::pow(y / 1.2F, 4.0F));
      for (int column = 0; column < 40; ++column) {
        const float along = 1.0F - 1e-4F * static_cast<float>(std::abs(column - 20));
        if (k <= 40 || std::abs(y) > 0.7F) {
          stage.facets.push_back({column,
                                  row,
                                  {0.5F * column, y, 0.0F},
                                  major + along * spike + (k > 40 ? 2.0F * spike : 0.0F),
                                  -0.2F * major});
        }
      }
    }
  }
  const Finding found = finding_of(necking_methods({"section"}).front(), stages);
  ASSERT_TRUE(found.limit) << found.reason;
  EXPECT_NEAR(found.limit->major, 0.3, 2e-4);
  EXPECT_NEAR(found.limit->minor, -0.06, 2e-4);
  EXPECT_THAT(found.departures, ::testing::IsEmpty());
}

/// Swift's and Hill's criteria both give n in plane strain.
TEST(Simulation, PlaneStrainLimitLiesNearNAndFallsWithTheImperfection) {
  double before = 1.0;
  for (const double imperfection : {0.001, 0.01, 0.03}) {
    const NakajimaTest test{
        .blank = {.width_mm = 100.0, .element_mm = 1.0}, .friction = 0.0, .imperfection = imperfection};
    const auto run = run_nakajima(test, {.flow_curve = material::Swift{600.0, 0.001, 0.2}}, 1);
    const measurement::StrainSequence seen = measure(run, test, {}).sequence;
    const NeckingTruth truth = necking_truth(seen);
    // The closed form speaks of the sheet beside the neck.
    const auto beside = [&](int rows) {
      return strain_at(seen, {truth.neck.column, truth.neck.row + rows}, truth.onset.value());
    };
    const double major = (beside(11).major + beside(-11).major) / 2.0;
    std::cout << "imperfection " << imperfection << ": major " << major << ", minor " << beside(11).minor
              << ", in the neck " << beside(0).major << '\n';
    EXPECT_NEAR(beside(11).minor, 0.0, 0.03);
    EXPECT_LT(major, before - 0.005);
    if (std::exchange(before, major) == 1.0) {
      EXPECT_NEAR(major, 0.2, 0.03);
    }
  }
}

}  // namespace
}  // namespace sheetlab::forming
