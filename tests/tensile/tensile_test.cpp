#include "core/series.hpp"
#include "material/tensile_properties.hpp"
#include "support/support.hpp"
#include "support/tensile_exports.hpp"
#include "tensile/tensile_result.hpp"

namespace sheetlab::tensile {
namespace {
using ::testing::Contains;
using testing::error_of;
using ::testing::HasSubstr;
using testing::plain_csv;
using testing::pull;

const material::Swift steel{.k_mpa = 800.0, .e0 = 0.004, .n = 0.18};
const auto truth = material::tensile_properties(steel, testing::tensile_modulus_mpa);

Specimen specimen_of(const std::string& text, const io::TensileOptions& options = {}) {
  return evaluate(io::read_tensile_test({"t.csv", text}, options));
}

std::string refusal_of(const std::string& text, const io::TensileOptions& options = {}) {
  return error_of<Refusal>([&] { static_cast<void>(specimen_of(text, options)); });
}

void expect_true_strengths(const Specimen& specimen) {
  EXPECT_NEAR(specimen.rp02_mpa / truth.rp02_mpa, 1.0, 0.001);
  EXPECT_NEAR(specimen.rm_mpa / truth.rm_mpa, 1.0, 0.001);
  EXPECT_NEAR(specimen.modulus_mpa / testing::tensile_modulus_mpa, 1.0, 0.005);
}

TEST(Tensile, RecoversEveryFigureFromAZwickExport) {
  const Specimen specimen = specimen_of(testing::zwick_tra(pull(steel)));
  expect_true_strengths(specimen);
  EXPECT_NEAR(specimen.uniform_elongation.value(), truth.uniform_elongation, 0.003);
  EXPECT_NEAR(specimen.total_elongation.value(), std::expm1(0.3), 0.003);
  EXPECT_NEAR(specimen.n_value.value(), 0.18 * 0.13 / 0.134, 0.002);  // Swift's own slope at 13 %.
  EXPECT_NEAR(specimen.r_value.value(), testing::tensile_r_value, 0.01);
  EXPECT_THAT(specimen.test.warnings, ::testing::IsEmpty());
  for (const double strain : {0.0, 0.002, 0.02, 0.15}) {
    EXPECT_NEAR(specimen.flow.stress_mpa(strain) / steel.stress_mpa(strain), 1.0, 0.005) << strain;
  }
}

TEST(Tensile, TakesATestThatAMergeLeftTwiceButNotTwoTests) {
  const std::string once = testing::zwick_tra(pull(steel));
  expect_true_strengths(specimen_of("<<<<<<< HEAD\n" + once + "=======\n" + once + ">>>>>>> 1a2b\n"));
  EXPECT_THAT(error_of([&] { static_cast<void>(specimen_of(once + testing::zwick_tra(pull(steel, 1.0)))); }),
              HasSubstr("a second, different test"));
}

TEST(Tensile, ExtendsAShortStrainRecordThroughRm) {
  const std::string text = testing::instron_csv(pull(steel), 0.02);
  EXPECT_THAT(error_of([&] { static_cast<void>(specimen_of(text)); }), HasSubstr("give --area"));
  const Specimen specimen = specimen_of(text, {.area_mm2 = 30.0});
  expect_true_strengths(specimen);
  const auto flow = combine({specimen}).flow;
  EXPECT_FALSE(flow.uniform_elongation || specimen.total_elongation);
  EXPECT_NEAR(flow.supported_strain, 0.018, 0.001);
  EXPECT_NEAR(flow.curve.stress_mpa(0.15) / steel.stress_mpa(0.15), 1.0, 0.02);
  EXPECT_THAT(flow.warnings, Contains(HasSubstr("before the greatest force")));
}

TEST(Tensile, NoticesAnExtensometerThatFreezesOrSpringsBack) {
  for (const double later : {0.05, 0.0}) {
    auto rows = pull(steel);
    std::ranges::for_each(rows, [&](auto& row) { row.strain = row.strain < 0.03 ? row.strain : later; });
    const Specimen specimen = specimen_of(plain_csv(rows));
    expect_true_strengths(specimen);
    EXPECT_FALSE(specimen.uniform_elongation);
    EXPECT_NEAR(specimen.flow.plastic_strain.back(), 0.027, 0.001);
  }
}

TEST(Tensile, CopesWithAHighPreloadAndAJumpBeforeTheTest) {
  auto rows = pull(steel);
  expect_true_strengths(specimen_of(plain_csv({rows.begin() + 65, rows.end()})));
  rows.insert(rows.begin(), {{0.0, 1.0}, {0.004, 2.0}, {0.0, 3.0}});
  expect_true_strengths(specimen_of(plain_csv(rows)));
}

TEST(Tensile, ReadsPastAYieldPointAndItsPlateau) {
  material::Tabulated mild{{0.0, 0.0005, 0.025}, {470.0, 350.0, 359.0}};
  for (const double strain : linspace(0.03, 0.4, 75)) {
    mild.plastic_strain.push_back(strain);
    mild.flow_stress_mpa.push_back(steel.stress_mpa(strain) * 0.85);
  }
  const std::string text = plain_csv(pull(mild));
  const Specimen specimen = specimen_of(text);
  EXPECT_NEAR(specimen.upper_yield_mpa.value(), 469.0, 1.0);
  EXPECT_NEAR(specimen.rp02_mpa, 349.3, 1.0);
  EXPECT_NEAR(specimen.rm_mpa / truth.rm_mpa, 0.85, 0.002);
  EXPECT_NEAR(plateau_end(specimen.flow), 0.025, 0.003);
  EXPECT_TRUE(std::ranges::is_sorted(combine({specimen}).flow.curve.flow_stress_mpa));
  EXPECT_THAT(refusal_of(text.substr(0, text.find("\n2.0") + 1)), HasSubstr("before the force has passed"));
}

TEST(Tensile, BandHoldsNoisyMaterialsOfThreeLawsUpToStrainOne) {
  int seed = 0;
  for (const material::FlowCurve& law : std::vector<material::FlowCurve>{
           steel, material::Swift{1500.0, 0.001, 0.09}, material::HockettSherby{160.0, 480.0, 4.0, 0.7},
           material::Voce{400.0, 150.0, 300.0, 18.0}}) {
    const auto flow = flow_result_of({"t.csv", plain_csv(pull(law, 0.5, ++seed))});
    const auto expected = material::tensile_properties(law, testing::tensile_modulus_mpa);
    EXPECT_NEAR(flow.rp02_mpa.value / expected.rp02_mpa, 1.0, 0.01) << seed;
    for (std::size_t i = 4; i < flow.low_mpa.size(); ++i) {
      const double true_mpa = law.stress_mpa(flow.curve.plastic_strain[i]);
      EXPECT_TRUE(flow.low_mpa[i] < true_mpa && true_mpa < flow.high_mpa[i])
          << seed << " " << flow.curve.plastic_strain[i];
    }
  }
}

TEST(Tensile, PoolsRepeatsAndRefusesStrangers) {
  const auto scaled = [](double factor) {
    return specimen_of(plain_csv(pull(material::Swift{800.0 * factor, 0.004, 0.18})));
  };
  const auto flow = combine({scaled(0.98), scaled(1.0), scaled(1.02)}).flow;
  EXPECT_NEAR(flow.rm_mpa.value / truth.rm_mpa, 1.0, 0.001);
  EXPECT_NEAR(*flow.rm_mpa.high / truth.rm_mpa - 1.0, std::hypot(0.01, 2.92 * 0.02 / std::sqrt(3.0)), 0.001);
  EXPECT_THAT(error_of<Refusal>([&] {
                static_cast<void>(combine({scaled(1.0), scaled(1.3)}));
              }),
              HasSubstr("not repeats"));
}

TEST(Tensile, RefusesWrongUnitsAndShortRecords) {
  auto rows = pull(steel);
  std::string text = plain_csv(rows);
  EXPECT_THAT(refusal_of(text.replace(0, 10, "strain [-]")), HasSubstr("which no sheet metal has"));
  EXPECT_THAT(specimen_of(text.replace(0, 10, "strain")).test.warnings, Contains(HasSubstr("read as per cent")));
  rows.resize(600);
  EXPECT_THAT(refusal_of(plain_csv(rows)), HasSubstr("before the force has passed"));
  rows.resize(140);
  EXPECT_THAT(refusal_of(plain_csv(rows)), HasSubstr("before 0.2 %"));
}

TEST(Tensile, MatchesADataBaseOfRealCoupons) {
  SKIP_WITHOUT_REFERENCE_DATA();
  struct Expected {
    const char* name;
    double rp02_mpa, rp02_tolerance_mpa, rm_mpa, strain_at_rm;
  };
  // The data base drew the DP580's offset line at 203 GPa, which is steeper than the record.
  for (const Expected& expected : {Expected{"dp580-1.8-sh-l-1.csv", 616.4, 0.02 * 616.4, 957.3, 0.1169},
                                   Expected{"mild340-1.4-sh-l-1.csv", 400.3, 1.0, 496.6, 0.1835},
                                   Expected{"mild340-2.5-wb-l-29.csv", 459.4, 1.0, 568.3, 0.1163}}) {
    SCOPED_TRACE(expected.name);
    const Specimen specimen =
        specimen_of(io::read_file(testing::reference_data() / "real/tensile" / expected.name).bytes);
    EXPECT_NEAR(specimen.rp02_mpa, expected.rp02_mpa, expected.rp02_tolerance_mpa);
    EXPECT_NEAR(specimen.rm_mpa, expected.rm_mpa, 0.1);
    EXPECT_NEAR(specimen.total_strain_at_rm.value(), expected.strain_at_rm, 3e-4);
  }
}

}  // namespace
}  // namespace sheetlab::tensile
