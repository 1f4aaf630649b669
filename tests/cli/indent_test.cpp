#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "material/hardening.hpp"
#include "support/support.hpp"

namespace sheetlab::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

json result_of(Words words) {
  words.emplace_back("--json");
  const CommandResult run = run_sheetlab(words);
  EXPECT_EQ(run.status, 0) << run.err;
  return json::parse(run.out);
}

class IndentCommand : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(run_sheetlab({"simulate", "indent", "--rig", "paper", "--voce", "630", "1100", "390", "72", "--lab", "-o",
                            scratch / "test"})
                  .status,
              0);
  }

  void expect_failure(const Words& more, int status, const std::string& message) const {
    Words words{"indent", "--rig", "paper", "--json", "-o", scratch / "failed"};
    words.insert(words.end(), more.begin(), more.end());
    const CommandResult run = run_sheetlab(words);
    EXPECT_EQ(run.status, status) << run.err;
    EXPECT_THAT(run.err, HasSubstr(message));
    EXPECT_EQ(run.out, "");
    EXPECT_FALSE(fs::exists(scratch / "failed"));
  }

  ScratchDir scratch;
  std::string curve = scratch / "test/lab-curve.csv";
  std::string profile = scratch / "test/lab-profile.csv";
};

TEST_F(IndentCommand, WritesTheContractsKeysAndFiles) {
  const json result = result_of({"indent", curve, profile, "--rig", "paper", "-o", scratch / "out"});
  EXPECT_EQ(result.at("schema"), "sheetlab.flow-curve/1");
  EXPECT_EQ(result.at("method"), "bayes");
  EXPECT_NEAR(result.at("rm_mpa").at("value"), 1035.0, 30.0);
  for (const char* key : {"/voce/sigma0_mpa", "/rp02_mpa/low", "/uniform_elongation/high", "/flow_curve/low_mpa/0",
                          "/corrections/friction", "/corrections/zero_point_um", "/corrections/compliance_nm_per_n",
                          "/measured/diameter_um", "/options/seed"}) {
    EXPECT_TRUE(result.at(json::json_pointer(key)).is_number()) << key;
  }
  EXPECT_EQ(result.at("inputs").at(0).at("sha256"), io::sha256(io::read_file(curve).bytes));
  EXPECT_EQ(json::parse(io::read_file(scratch / "out/result.json").bytes), result);
  EXPECT_THAT(io::read_file(scratch / "out/report.html").bytes, HasSubstr("Residuals"));
  for (const char* flow : {"out/result.json", "out/flow-curve.csv"}) {
    EXPECT_NEAR(result_of({"simulate", "indent", "--rig", "paper", "--flow-curve", scratch / flow}).at("peak_depth_um"),
                29.8, 0.6);
  }
}

TEST_F(IndentCommand, ReadsTheSolversOwnFilesWithEitherNetworkMethod) {
  for (const char* method : {"bayes", "paper"}) {
    for (const char* file : {"test/curve.csv", "test/profile.csv"}) {
      EXPECT_NEAR(result_of({"indent", scratch / file, "--rig", "paper", "--method", method}).at("rm_mpa").at("value"),
                  1035.0, 45.0);
    }
  }
}

TEST_F(IndentCommand, BadInputIsStatusTwoWithPlaceAndCure) {
  const std::string text = io::read_file(curve).bytes;
  expect_failure({"--curve", scratch.write("empty.csv", "")}, 2, "empty.csv:1: the file is empty; ");
  expect_failure({"--curve", scratch.write("cut.csv", text.substr(0, text.find('\n', 3000) + 3))}, 2, "cut off");
  expect_failure({"--curve", scratch.write("words.csv", text + "33,oops,1\n")}, 2, "words.csv:332: 'oops'");
  expect_failure({"--curve", scratch.write("bare.csv", "time,force,depth" + text.substr(text.find('\n')))}, 2,
                 "bare.csv:1: the force column 'force' has no unit");
  expect_failure({curve, curve}, 2, "given twice");
  expect_failure({"--diameter", "410@588"}, 2, "write the force like");
  expect_failure({"--diameter", "1,200"}, 2, "decimal point");
  expect_failure({"--hardness", "62HR30N"}, 2, "use --rig HR30N");
  expect_failure({}, 2, "no measurement");
  EXPECT_THAT(run_sheetlab({"indent", "--rig", "HR30N", "--hardness", "62HR30N"}).err, HasSubstr("--thickness"));
}

TEST_F(IndentCommand, AnUntrustworthyResultIsStatusThree) {
  expect_failure({curve + "@100N"}, 3, "peak force");
  expect_failure({profile + "@25N"}, 3, "outside the prior");
  EXPECT_EQ(run_sheetlab({"simulate", "indent", "--rig", "paper", "--voce", "150", "50", "100", "15"}).status, 3);
}

TEST_F(IndentCommand, KeepsItsInputsAndEscapesTheirNames) {
  const std::string text = io::read_file(curve).bytes;
  const fs::path input = scratch.write("out/flow-curve.csv", text);
  EXPECT_EQ(run_sheetlab({"indent", input, "--rig", "paper", "--method", "paper", "-o", scratch / "out"}).status, 2);
  EXPECT_EQ(io::read_file(input).bytes, text);
  (void)result_of({"indent", scratch.write("<i>'a'.csv", text), "--rig", "paper", "-o", scratch / "named"});
  EXPECT_THAT(io::read_file(scratch / "named/report.html").bytes, ::testing::Not(HasSubstr("<i>'a'")));
}

TEST_F(IndentCommand, CalibratesARigAndComparesWithTheReference) {
  std::string table = "plastic strain,stress [MPa]\n";
  for (int i = 0; i <= 60; ++i) {
    table += std::to_string(i * i * 1e-4) + "," +
             std::to_string(material::Voce{630, 1100, 390, 72}.stress_mpa(i * i * 1e-4)) + "\n";
  }
  const std::string reference = scratch.write("block.csv", table);
  const json calibration =
      result_of({"calibrate", curve, profile, "--rig", "paper", "--reference", reference, "-o", scratch / "rig.toml"});
  EXPECT_NEAR(calibration.at("radius_mm").at("value"), 0.2, 0.003);
  const json result = result_of({"indent", curve, "--rig", scratch / "rig.toml", "--compare", reference});
  EXPECT_NEAR(result.at("rm_mpa").at("value"), result.at("comparison").at("rm_mpa").at("value"), 45.0);
}

TEST_F(IndentCommand, TrainingResumesAndItsModelServesOnlyItsRig) {
  const std::string model = scratch / "own.model";
  const Words train{"train",  "indent", "--rig",       "paper", "--method", "paper",
                    "--runs", "60",     "--keep-runs", "-o",    model};
  EXPECT_LT(result_of(train).at("paper").at("errors").at("profile").at("stress_error_percent"), 8.0);
  const std::string first = io::read_file(model).bytes;
  const auto whole_bytes = fs::file_size(model + ".runs");
  fs::resize_file(model + ".runs", whole_bytes - 9000);
  (void)result_of(train);
  EXPECT_EQ(io::read_file(model).bytes, first);
  EXPECT_EQ(fs::file_size(model + ".runs"), whole_bytes);
  expect_failure({profile, "--method", "paper", "--model", model, "--thickness", "0.4"}, 3, "another thickness");
  expect_failure({profile, "--model", model}, 3, "no surrogate");
  expect_failure({profile, "--model", scratch.write("cut.model", first.substr(0, 4000))}, 2, "damaged");
}

/// The mean error of the stress from 2 to 20 % strain over the reference cases, in per cent.
double lab_error(const std::string& method, const Words& files) {
  double sum = 0.0;
  int count = 0;
  for (const auto& folder : fs::directory_iterator(reference_data() / "indentation/lab")) {
    Words words{"indent", "--rig", "paper", "--method", method, "--pixel-size", "1"};
    std::ranges::transform(files, std::back_inserter(words), [&](const auto& name) { return folder.path() / name; });
    const json found = result_of(words).at("flow_curve");
    const material::Tabulated curve{found.at("plastic_strain"), found.at("stress_mpa")};
    const json truth = json::parse(io::read_file(folder.path() / "truth.json").bytes);
    const json& p = truth.at(truth.contains("voce") ? "voce" : "swift");
    const auto law =
        truth.contains("voce")
            ? material::FlowCurve(material::Voce{p.at("sigma0_mpa"), p.at("r0_mpa"), p.at("r_inf_mpa"), p.at("b")})
            : material::Swift{p.at("k_mpa"), p.at("e0"), p.at("n")};
    for (int percent = 2; percent <= 20; ++percent, ++count) {
      sum += 100.0 * std::abs(curve.stress_mpa(percent / 100.0) / law.stress_mpa(percent / 100.0) - 1.0);
    }
  }
  std::cout << method << " " << json(files) << ": " << sum / count << " %\n";
  return sum / count;
}

TEST(ReferenceLab, PaperMethodMeetsItsTarget) {
  SKIP_WITHOUT_REFERENCE_DATA();
  EXPECT_LT(lab_error("paper", {"curve.csv"}), 4.0);
  EXPECT_LT(lab_error("paper", {"profile.csv"}), 4.0);
}

TEST(ReferenceLab, BayesMeetsItsTargets) {
  SKIP_WITHOUT_REFERENCE_DATA();
  EXPECT_LT(lab_error("bayes", {"curve.csv"}), 3.0);
  EXPECT_LT(lab_error("bayes", {"profile.csv"}), 1.7);
  EXPECT_LT(lab_error("bayes", {"curve.csv", "profile.csv"}), 1.5);
  EXPECT_LT(lab_error("bayes", {"height-map.sdf"}), 1.7);
  EXPECT_LT(lab_error("bayes", {"photo.png"}), 5.5);
}

}  // namespace
}  // namespace sheetlab::testing
