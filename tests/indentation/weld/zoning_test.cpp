#include "indentation/weld/zoning.hpp"

#include "indentation/weld/zone_score.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation::weld {
namespace {

using enum ZoneKind;
using ::testing::ElementsAreArray;
using Kinds = std::vector<ZoneKind>;

struct Band {
  int indents = 0;
  double stress_mpa = 0.0;
};

StrengthField traverse(const std::vector<Band>& bands, std::uint64_t seed = 2, double scatter = 0.025) {
  Random random(seed);
  StrengthField field;
  for (const auto& [indents, stress_mpa] : bands) {
    for (int i = 0; i < indents; ++i) {
      field.points.push_back({0.2 * static_cast<double>(field.points.size()), 0.0});
      field.strengths.push_back(random.normal(std::log(stress_mpa), scatter));
    }
  }
  return field;
}

void expect_zones(const std::vector<Band>& bands, const Kinds& kinds, const ZoningOptions& options = {}) {
  for (const std::uint64_t seed : {2, 3, 4}) {
    const Zoning zoning = find_zones(traverse(bands, seed), options);
    ASSERT_THAT(zoning.naming.kinds, ElementsAreArray(kinds)) << "seed " << seed;
    double last = -0.5;
    for (std::size_t k = 0; k + 1 < bands.size(); ++k) {
      last += bands[k].indents;
      EXPECT_NEAR(zoning.fit.steps.borders_mm[k] / 0.2, last, 1.5) << "seed " << seed;
    }
  }
}

TEST(Zoning, FindsEveryZoneOfSimulatedWelds) {
  for (const char* name : {"laser", "spot"}) {
    for (const std::uint64_t seed : {1, 2, 3}) {
      const WeldPlan plan = plan_weld(name, seed);
      const Zoning zoning = find_zones(draw_strengths(plan, seed));
      EXPECT_EQ(zoning.fit.steps.layout.shape, plan.is_spot() ? Layout::Shape::spot : Layout::Shape::seam);
      EXPECT_TRUE(score_zones(plan, kinds_at(zoning, plan.points)).passes()) << name << ' ' << seed;
    }
  }
}

TEST(Zoning, TheScoreAllowsOneIndentAndNoMore) {
  WeldPlan plan = plan_weld("laser", 1);
  const auto score_of_shift = [&](int indents) {
    Kinds kinds;
    for (const Point& point : plan.points) {
      kinds.push_back(simulated_kinds.at(plan.zone_at({point.x_mm + indents * plan.pitch_mm, point.y_mm})));
    }
    return score_zones(plan, kinds);
  };
  EXPECT_TRUE(score_of_shift(1).passes());
  EXPECT_EQ(score_of_shift(2).far_off, 6);
}

TEST(Zoning, InventsNoWeldInPlainSheet) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    StrengthField field = traverse({{60, 700}}, seed, 0.03);
    field.strengths[20] -= 0.4;
    EXPECT_EQ(find_zones(field).naming.reading, Naming::Reading::uniform) << seed;
  }
  EXPECT_EQ(find_zones(traverse({{20, 700}}, 1, 0.0)).naming.reading, Naming::Reading::uniform);
}

TEST(Zoning, DoesNotGuessTheFusionLine) {
  expect_zones({{18, 1100}, {5, 900}, {14, 1300}, {5, 900}, {18, 1100}}, {base, softened, weld_or_haz, softened, base});
  expect_zones({{10, 700}, {12, 1200}, {38, 700}}, {base, weld_or_haz, base});
}

TEST(Zoning, FindsAHardenedZoneWeakerThanTheWeld) {
  expect_zones({{20, 680}, {5, 950}, {10, 1290}, {5, 950}, {20, 680}}, {base, hardened, weld_metal, hardened, base});
}

TEST(Zoning, ReadsDissimilarSheets) {
  expect_zones({{22, 680}, {12, 1300}, {6, 900}, {20, 1100}}, {base, weld_or_haz, softened, base});
}

TEST(Zoning, ReadsATraverseThatStartsInTheWeld) {
  expect_zones({{8, 1250}, {5, 1420}, {7, 900}, {20, 1100}}, {weld_metal, hardened, softened, base});
  expect_zones({{20, 1100}, {7, 900}, {10, 1300}}, {base, softened, weld_or_haz});
}

TEST(Zoning, LeavesDoubtfulBandsUnnamedUntilTheCentreIsGiven) {
  const std::vector<Band> staircase{{15, 1300}, {8, 1000}, {20, 700}};
  expect_zones(staircase, {unnamed, unnamed, unnamed});
  expect_zones(staircase, {weld_metal, hardened, base}, {.centre = Point{0.0, 0.0}});
  expect_zones(staircase, {base, weld_or_haz, base}, {.centre = Point{3.8, 0.0}});
}

TEST(Zoning, DoesNotNameTwoWeldsAsOne) {
  expect_zones({{10, 700}, {8, 1200}, {20, 700}, {8, 1200}, {10, 700}}, Kinds(5, unnamed));
}

TEST(Zoning, ReadsASoftWeldInAluminium) {
  expect_zones({{15, 330}, {8, 200}, {10, 250}, {8, 200}, {15, 330}}, {base, softened, weld_metal, softened, base},
               {.hardens = false});
}

TEST(Zoning, FindsSoftenedZonesOfOneIndent) {
  expect_zones({{10, 1100}, {1, 880}, {3, 1350}, {1, 880}, {10, 1100}}, {base, softened, weld_or_haz, softened, base});
}

TEST(Zoning, FollowsASlantedSeam) {
  StrengthField field;
  Kinds truth;
  Random random(1);
  for (int row = 0; row < 6; ++row) {
    for (int column = 0; column < 14; ++column) {
      field.points.push_back({1.0 * column, 1.0 * row});
      truth.push_back(std::abs(column - 0.7 * row - 4.55) < 2.0 ? weld_or_haz : base);
      field.strengths.push_back(random.normal(truth.back() == base ? 6.5 : 7.0, 0.025));
    }
  }
  EXPECT_EQ(kinds_at(find_zones(field), field.points), truth);
}

TEST(Zoning, TellsTheTwoSheetsOfASpotWeldApart) {
  WeldPlan plan = plan_weld("spot", 1);
  StrengthField field = draw_strengths(plan, 1);
  for (std::size_t i = 0; i < field.points.size(); ++i) {
    field.strengths[i] += field.points[i].y_mm > 0.0 && plan.zone_at(field.points[i]) >= 2 ? 0.25 : 0.0;
  }
  const Zoning zoning = find_zones(field);
  EXPECT_EQ(zoning.fit.steps.layout.shape, Layout::Shape::two_sheets);
  EXPECT_NEAR(zoning.fit.shown_levels.back() - zoning.fit.shown_levels.front(), 0.25, 0.03);
  EXPECT_EQ(zoning.naming.kinds.front(), base);
}

}  // namespace
}  // namespace sheetlab::indentation::weld
