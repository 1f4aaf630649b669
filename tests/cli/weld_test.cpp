#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "support/support.hpp"

namespace sheetlab::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

class WeldCommand : public ::testing::Test {
 protected:
  [[nodiscard]] CommandResult run(std::vector<std::string> words) const {
    words.insert(words.begin(), {"weld", "--rig", "paper", "--json", "-o", scratch / "out"});
    return run_sheetlab(words);
  }
  [[nodiscard]] json result_of(const std::vector<std::string>& words) const {
    const CommandResult done = run(words);
    EXPECT_EQ(done.status, 0) << done.err;
    return json::parse(done.out);
  }
  [[nodiscard]] std::string text_of(const std::string& name) const { return io::read_file(scratch / name).bytes; }

  /// An export of a soft and a hard indent. Its time starts again with each test.
  [[nodiscard]] std::string two_tests() const {
    std::string text;
    for (const char* yield_mpa : {"500", "900"}) {
      EXPECT_EQ(run_sheetlab({"simulate", "indent", "--rig", "paper", "--voce", yield_mpa, "500", "300", "50", "--lab",
                              "-o", scratch / "one"})
                    .status,
                0);
      const std::string curve = text_of("one/lab-curve.csv");
      text += curve.substr(text.empty() ? 0 : curve.find('\n') + 1);
    }
    return scratch.write("export.csv", text);
  }

  ScratchDir scratch;
};

TEST_F(WeldCommand, FindsAndPoolsTheZonesOfASimulatedTraverse) {
  const CommandResult simulated =
      run_sheetlab({"simulate", "weld", "--rig", "paper", "--seed", "2", "--json", "-o", scratch / "weld"});
  ASSERT_EQ(simulated.status, 0) << simulated.err;
  const json truth = json::parse(simulated.out);
  (void)scratch.write("weld/curves/05.csv", "spoilt");
  const json result = result_of({scratch / "weld/traverse.csv"});
  EXPECT_EQ(result.at("schema"), "sheetlab.weld/1");
  EXPECT_EQ(result.at("indents").at(4).at("role"), "skipped");
  EXPECT_THAT(result.at("warnings").dump(), HasSubstr("05.csv"));
  ASSERT_EQ(result.at("zones").size(), 4U);
  for (int k = 0; k < 4; ++k) {
    const json& zone = result.at("zones").at(3 - k);
    const json& known = truth.at("zones").at(k);
    EXPECT_EQ(zone.at("kind"), known.at("kind"));
    const json flow = json::parse(text_of("out/" + zone.at("file").get<std::string>()));
    EXPECT_EQ(flow.at("schema"), "sheetlab.flow-curve/1");
    EXPECT_NEAR(flow.at("rm_mpa").at("value").get<double>() / known.at("rm_mpa").get<double>(), 1.0, 0.06);
    if (k < 3) {
      const double border_mm = truth.at("centre_mm").at(0).get<double>() + known.at("half_width_mm").get<double>();
      EXPECT_NEAR(zone.at("spans_mm").back().at(1), border_mm, 1.5 * 0.15);
    }
  }
}

TEST_F(WeldCommand, ReadsAnExportByPitchOrByTestAtAnyThreadCount) {
  const std::string file = two_tests();
  const json by_pitch = result_of({file, "--pitch", "0.9", "--threads", "1"}).at("indents");
  const json by_table = result_of({scratch.write("t.csv", "x_mm,file,test\n0.9,export.csv,2\n0,export.csv,1\n")});
  EXPECT_EQ(by_pitch.at(0), by_table.at("indents").at(1));
  EXPECT_EQ(by_pitch.at(1), by_table.at("indents").at(0));
  EXPECT_GT(by_pitch.at(1).at("strength_mpa"), 1.3 * by_pitch.at(0).at("strength_mpa").get<double>());
  EXPECT_EQ(by_table.at("inputs").size(), 2U);

  const CommandResult unclear = run({scratch.write("t.csv", "x_mm,file\n0,export.csv\n1,export.csv\n")});
  EXPECT_EQ(unclear.status, 2);
  EXPECT_THAT(unclear.err, HasSubstr("t.csv:3: 'export.csv' holds 2 tests"));
}

TEST_F(WeldCommand, JoinsTheRowsOfAPositionAndKeepsNamesHarmless) {
  const json result = result_of({scratch.write(
      "t.csv", "x_mm,diameter_um,force_n,zone\n0,230,120,=../<b>HAZ\n0,165,60,\n1,231,120,=../<b>HAZ\n")});
  EXPECT_EQ(result.at("indents").size(), 2U);
  EXPECT_EQ(result.at("zones").at(0).at("pooled"), 2);
  EXPECT_EQ(result.at("zones").at(0).at("file"), "zones/1-b-haz.json");
  EXPECT_THAT(text_of("out/zones/1-b-haz.csv"), HasSubstr("plastic strain"));
  EXPECT_THAT(text_of("out/zones.csv"), HasSubstr("\"'=../<b>HAZ\""));
  EXPECT_THAT(text_of("out/report.html"), Not(HasSubstr("<b>HAZ")));
}

TEST_F(WeldCommand, StopsAtMissingFilesAndAtTooManyIndents) {
  std::string rows = "x_mm,file\n";
  for (int i = 0; i <= 10000; ++i) {
    rows += std::to_string(i) + ",a.csv\n";
  }
  for (const auto& [table, message] :
       {std::pair<std::string, const char*>{"x_mm,file\n0,a.csv\n1,b.csv\n", "2 of 2"}, {rows, "more than 10000"}}) {
    const CommandResult failed = run({scratch.write("t.csv", table)});
    EXPECT_EQ(failed.status, 2);
    EXPECT_THAT(failed.err, HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(scratch / "out"));
  }
}

}  // namespace
}  // namespace sheetlab::testing
