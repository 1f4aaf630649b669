#include <nlohmann/json.hpp>

#include "io/flow_curve_file.hpp"
#include "support/support.hpp"
#include "support/tensile_exports.hpp"

namespace sheetlab::testing {
namespace {
using nlohmann::json;
using ::testing::HasSubstr;

const material::Swift steel{.k_mpa = 800.0, .e0 = 0.004, .n = 0.18};

json inspected(const std::filesystem::path& path) {
  const CommandResult result = run_sheetlab({"inspect", path, "--json"});
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out);
}

TEST(TensileCommand, WritesAResultThatOtherCommandsRead) {
  const ScratchDir scratch;
  const auto export_path = scratch.write("=<b>.TRA", zwick_tra(pull(steel)));
  const CommandResult result = run_sheetlab({"tensile", export_path, "-o", scratch / "out", "--json"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_NEAR(json::parse(result.out)["measured"]["r_value"].get<double>(), tensile_r_value, 0.01);
  for (const char* name : {"out/result.json", "out/flow-curve.csv"}) {
    EXPECT_NEAR(io::read_flow_curve(io::read_file(scratch / name)).stress_mpa(0.1), steel.stress_mpa(0.1), 0.5);
  }
  EXPECT_THAT(io::read_file(scratch / "out/report.html").bytes, ::testing::Not(HasSubstr("=<b>")));
  EXPECT_THAT(io::read_file(scratch / "out/specimens.csv").bytes, HasSubstr("'=<b>"));
}

TEST(TensileCommand, TellsBadInputFromAnUntrustworthyResult) {
  const ScratchDir scratch;
  const auto path = scratch.write("instron.csv", instron_csv(pull(steel), 0.02));
  EXPECT_EQ(run_sheetlab({"tensile", path}).status, 2);
  EXPECT_EQ(run_sheetlab({"tensile", path, "--area", "-3"}).status, 2);
  EXPECT_EQ(run_sheetlab({"tensile", path, path, "--area", "30"}).status, 2);
  EXPECT_EQ(run_sheetlab({"tensile", path, "--area", "3"}).status, 3);
  EXPECT_THAT(run_sheetlab({"tensile", path, "--area", "30"}).out, HasSubstr("elongations are unknown"));
}

TEST(InspectCommand, GivesTheKeysOfEachKind) {
  const ScratchDir scratch;
  const json tensile = inspected(scratch.write("a", zwick_tra(pull(steel))));
  EXPECT_EQ(tensile["kind"], "tensile");
  EXPECT_EQ(tensile["columns"][0], (json{{"role", "force"}, {"title", "Spannung"}, {"unit", "N"}}));

  const json curve = inspected(scratch.write("b", "h [nm],F [mN]\n0,0\n100,5\n200,20\n210,19\n150,0\n"));
  EXPECT_EQ(curve["kind"], "curve");
  EXPECT_NEAR(curve["tests"][0]["peak_force_n"].get<double>(), 0.02, 1e-12);
  EXPECT_NEAR(curve["tests"][0]["peak_depth_um"].get<double>(), 0.2, 1e-12);

  const json map = inspected(source_dir() / "tests/io/files/odd-width.al3d");
  EXPECT_EQ(map["kind"], "height-map");
  EXPECT_EQ(map["invalid"], 1);
  EXPECT_NEAR(map["pitch_um"][1].get<double>(), 3.0, 1e-9);
  EXPECT_NEAR(map["rms_um"].get<double>(), std::sqrt(5.36), 1e-6);

  const json photo = inspected(source_dir() / "tests/io/files/grey.jpg");
  EXPECT_EQ(photo["kind"], "photo");
  EXPECT_EQ(photo["columns"], 40);
  EXPECT_TRUE(photo.at("diameter_px").is_null());

  const json stage = inspected(scratch.write("d",
                                             "index_x,index_y,x [mm],y [mm],z [mm],major strain [%],minor strain [%]\n"
                                             "0,0,0,0,0,9,1\n1,0,1,0,0,,\n"));
  EXPECT_EQ(stage["kind"], "dic-stage");
  EXPECT_EQ(stage["points"], 2);
  EXPECT_EQ(stage["valid"], 1);

  EXPECT_EQ(run_sheetlab({"inspect", scratch.write("c", "nothing to see\n")}).status, 2);
}

}  // namespace
}  // namespace sheetlab::testing
