#include "indentation/weld/weld.hpp"

#include "core/series.hpp"
#include "indentation/flow_summary.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation::weld {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using Role = Indent::Role;

/// Takes the mean pressure under the tip for three times a constant flow stress, which makes these tests quick.
IndentResult by_pressure(const Evidence& evidence) {
  std::vector<double> stresses_mpa;
  for (const DiameterEvidence& piece : evidence.diameters) {
    if (piece.diameter_um > 400.0) {
      throw Refusal({.problem = "too soft", .cure = "look at it"});
    }
    stresses_mpa.push_back(51e6 / (piece.diameter_um * piece.diameter_um));
  }
  return {point_result(continued([&](double /*strain*/) { return mean(stresses_mpa); }, 0.25), 0.25, 210e3)};
}

std::vector<Site> sites_of(const std::vector<std::pair<int, double>>& bands, double pitch_mm = 1.0) {
  std::vector<Site> sites;
  for (const auto& [count, stress_mpa] : bands) {
    for (int i = 0; i < count; ++i) {
      sites.push_back({.point = {pitch_mm * static_cast<double>(sites.size()), 0.0},
                       .evidence = {.diameters = {{.diameter_um = std::sqrt(51e6 / stress_mpa)}}}});
    }
  }
  return sites;
}

Weld read(const std::vector<Site>& sites) { return read_weld(sites, {}, by_pressure); }

double stress_mpa(const Zone& zone) { return zone.result.value_or(IndentResult{}).flow.curve.stress_mpa(0.1); }

TEST(Weld, PoolsBothSidesWithoutStraysOrTransitions) {
  const Weld weld = read(sites_of({{4, 700}, {1, 500}, {6, 700}, {1, 900}, {6, 1200}, {1, 900}, {10, 700}}));
  ASSERT_EQ(weld.zones.size(), 2U);
  EXPECT_NEAR(stress_mpa(weld.zones[0]), 700.0, 0.1);
  EXPECT_NEAR(stress_mpa(weld.zones[1]), 1200.0, 0.1);
  EXPECT_EQ(weld.zones[0].spans.size(), 2U);
  EXPECT_EQ(weld.indents[4].role, Role::stray);
  EXPECT_EQ(weld.indents[11].role, Role::transition);
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("x = 4 mm is 29 % weaker")));
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("etched section")));
  EXPECT_THAT(weld.warnings, Not(Contains(HasSubstr("diameters"))));
  EXPECT_THAT(weld.warnings, Not(Contains(HasSubstr("plastic zone"))));
}

TEST(Weld, KeepsDissimilarSheetsApart) {
  const Weld weld = read(sites_of({{8, 700}, {5, 1300}, {3, 900}, {8, 1100}}));
  ASSERT_EQ(weld.zones.size(), 4U);
  EXPECT_EQ(weld.zones.front().name, "base metal 1");
  EXPECT_NEAR(stress_mpa(weld.zones.back()), 1100.0, 0.1);
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("two sheets")));
}

TEST(Weld, WarnsOfCrowdingAndOfNarrowZones) {
  const Weld weld = read(sites_of({{8, 1100}, {3, 900}, {8, 1300}, {3, 900}, {8, 1100}}, 0.1));
  EXPECT_THAT(weld.warnings,
              Contains(HasSubstr("30 indents are closer to a neighbour than 3 diameters (down to 0.4)")));
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("softened HAZ is 0.30 mm wide, narrower than")));
}

TEST(Weld, SkipsBadIndentsUnlessTheyAreMost) {
  const Weld weld = read(sites_of({{6, 700}, {2, 100}, {6, 700}}));
  EXPECT_EQ(weld.zones.at(0).pooled, 12);
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("x = 6 mm is skipped: too soft")));
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("a zone may be missing")));
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("no weld is found")));
  EXPECT_THAT(testing::error_of<Refusal>([] { (void)read(sites_of({{2, 700}, {3, 100}})); }), HasSubstr("3 of 5"));
}

TEST(Weld, GivenZonesWin) {
  std::vector<Site> sites = sites_of({{8, 700}, {8, 1200}, {8, 700}});
  for (const int i : {7, 8, 9}) {
    sites[i].zone = "CGHAZ";
  }
  const Weld weld = read(sites);
  const Zone& zone = weld.zones.at(weld.indents[7].zone);
  EXPECT_EQ(zone.name, "CGHAZ");
  EXPECT_EQ(zone.pooled, 3);
  EXPECT_EQ(weld.zones.at(weld.indents[0].zone).kind, ZoneKind::base);
  EXPECT_THAT(weld.warnings, Contains(HasSubstr("CGHAZ is not one material")));
}

TEST(Weld, PoolsACopiedMeasurementOnce) {
  std::vector<Site> sites = sites_of({{10, 700}});
  sites[2].fingerprint = sites[5].fingerprint = "same";
  EXPECT_EQ(read(sites).zones.at(0).pooled, 9);
}

TEST(Weld, FindsNoZonesInAFewIndents) {
  for (const int count : {1, 7}) {
    const Weld weld = read(sites_of({{count, 700}}));
    EXPECT_TRUE(weld.zones.empty());
    EXPECT_THAT(weld.warnings, Contains(HasSubstr("at least 8 indents")));
  }
}

}  // namespace
}  // namespace sheetlab::indentation::weld
