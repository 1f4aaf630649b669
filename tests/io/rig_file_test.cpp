#include "io/rig_file.hpp"

#include "measurement/hardness.hpp"
#include "support/support.hpp"

namespace sheetlab::io {
namespace {

using measurement::Range;
using measurement::Rig;
using ::testing::HasSubstr;

Rig rig_of(const std::string& text) { return read_rig({"rig.toml", text}); }
std::string error_in(const std::string& text) {
  return testing::error_of([&] { (void)rig_of(text); });
}

constexpr const char* least =
    "[indenter]\nshape = 'sphere'\nradius_mm = 1\n[test]\nforce_n = 800\n[specimen]\nthickness_mm = 3\nmodulus_gpa = "
    "72\n";

TEST(RigFile, OtherKeysDefaultToThePapersRig) {
  const Rig rig = rig_of(std::string("metal = 'Aluminium'\n") + least);
  EXPECT_EQ(rig.tip_radius_mm, (Range{1.0, 1.0}));
  EXPECT_EQ(rig.friction, (Range{0.05, 0.2}));
  EXPECT_EQ(rig.elasticity.modulus_mpa, 72e3);
  EXPECT_EQ(rig.prior.value_or(measurement::VocePrior{}).metal, "aluminium");
}

TEST(RigFile, ThePriorIsNeverGuessed) { EXPECT_FALSE(rig_of(least).prior); }

TEST(RigFile, ABaseNeedsOnlyWhatDiffersAndADepthReplacesItsForce) {
  const Rig rig = rig_of(
      "\xEF\xBB\xBF"
      "base = \"paper\"\r\n[Test]\r\nDepth_um = 20\r\n[indenter]\r\nmodulus_gpa = inf\r\n");
  EXPECT_EQ(rig.force_n, 0.0);
  EXPECT_EQ(rig.depth_um, 20.0);
  EXPECT_TRUE(std::isinf(rig.tip_elasticity.modulus_mpa));
  EXPECT_EQ(rig.prior, measurement::VocePrior{});
}

TEST(RigFile, ReadsWhatItWrites) {
  for (const char* text :
       {"base = 'paper'", "base = 'HR30N'\nmetal = 'steel'\n[specimen]\nthickness_mm = 1.5\ncoating_um = 7"}) {
    EXPECT_EQ(to_toml(rig_of(to_toml(rig_of(text)))), to_toml(rig_of(text)));
    EXPECT_EQ(rig_of(to_toml(rig_of(text))).prior, rig_of(text).prior);
  }
}

TEST(RigFile, FaultsNameTheLineAndTheCure) {
  EXPECT_THAT(error_in("base = 'paper'\n[test]\nforce = 3"),
              HasSubstr("rig.toml:3: the key 'force' is unknown here; use one of: force_n"));
  EXPECT_THAT(error_in("base = 'paper'\n[indenter]\nradius_mm = 200"),
              HasSubstr("rig.toml:3: indenter.radius_mm must be a number"));
  EXPECT_THAT(error_in("base = 'paper'\n[indenter]\nradius_mm = 0,2"), HasSubstr("decimal points"));
  EXPECT_THAT(error_in("base = 'paper'\n[test]\nfriction = [0.2, 0.1]"), HasSubstr("falls"));
  EXPECT_THAT(error_in("base = 'paper'\n[test]\nforce_n = 1\ndepth_um = 2"), HasSubstr("both a force and a depth"));
  EXPECT_THAT(error_in("base = 'HV10'"), HasSubstr("rig.toml:1: the preset"));
  EXPECT_THAT(error_in("[indenter]\nshape = 'sphere'"), HasSubstr("does not state indenter.radius_mm"));
}

TEST(HardnessScale, FollowsTheStandardsDefinitions) {
  const auto scale = [](const char* name) {
    return measurement::hardness_scale(name).value_or(measurement::HardnessScale{});
  };
  EXPECT_NEAR(scale("HRC").force_n, 1471.0, 0.01);
  EXPECT_NEAR(scale("hrc").length_um(60.0), 80.0, 1e-9);
  EXPECT_NEAR(scale("HRBW").length_um(80.0), 100.0, 1e-9);
  EXPECT_NEAR(scale("HR30N").minor_force_n, 29.42, 0.01);
  // A 10 mm ball at 3000 kgf that leaves 4.00 mm means 229 HBW.
  EXPECT_NEAR(scale("HBW 10/3000").length_um(229.0), 4000.0, 5.0);
  EXPECT_NEAR(scale("HBW2,5/187,5").force_n, 1838.7, 0.1);
  EXPECT_FALSE(measurement::hardness_scale("HBW2.5"));
}

}  // namespace
}  // namespace sheetlab::io
