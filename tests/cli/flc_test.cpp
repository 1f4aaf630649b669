#include <fmt/core.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/table.hpp"
#include "support/support.hpp"

namespace sheetlab::testing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using ::testing::HasSubstr;

json json_of(std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const CommandResult result = run_sheetlab(arguments);
  EXPECT_EQ(result.status, 0) << result.err;
  return json::parse(result.out);
}

class FlcCommand : public ::testing::Test {
 protected:
  json simulate(const std::string& name, const std::string& seed = "1") {
    return json_of({"simulate", "nakajima", "--voce",       "400",         "300", "250",
                    "20",       "--width",  "30",           "--thickness", "1.2", "--element-size",
                    "1",        "--pitch",  "0.7",          "--window",    "3",   "--seed",
                    seed,       "-o",       campaign / name});
  }

  const ScratchDir scratch;
  const fs::path campaign = scratch / "campaign";
};

TEST_F(FlcCommand, WritesTheSameResultOnAnyThreadCountAndKeepsNamesAsText) {
  const json truth = simulate("=S030<b>_1");
  simulate("=S030<b>_2", "2");
  const json result = json_of({"flc", campaign, "--threads", "2", "-o", scratch / "out"});
  EXPECT_EQ(result, json_of({"flc", campaign, "--threads", "1"}));
  EXPECT_EQ(result["thickness_mm"], 1.2);
  const json& first = result["specimens"][0];
  EXPECT_EQ(first["geometry"], "=S030<b>");
  EXPECT_EQ(first["last_intact_stage"], truth["last_intact"]["stage"]);
  EXPECT_NEAR(first["limits"]["siamese"]["major"], truth["onset"]["major"], 0.03);
  const json onsets = json_of({"flc", campaign, "--method", "siamese,line-fit"});
  EXPECT_EQ(onsets["recommended"]["major"][0],
            std::min(result["curves"]["siamese"]["major"][0], result["curves"]["line-fit"]["major"][0]));
  EXPECT_EQ(result["recommended"]["major"], result["curves"]["section"]["major"]);
  const json& levels = result["probability_curves"]["siamese"];
  EXPECT_LT(levels["0.01"]["major"][0], levels["0.5"]["major"][0]);
  EXPECT_LT(levels["0.5"]["major"][0], levels["0.99"]["major"][0]);
  EXPECT_THAT(io::read_file(scratch / "out/report.html").bytes, ::testing::Not(HasSubstr("S030<b>")));
  EXPECT_THAT(io::read_file(scratch / "out/limits.csv").bytes, HasSubstr("'=S030"));
}

TEST_F(FlcCommand, NamesBrokenFilesAndLosesAtMostTheirSpecimen) {
  simulate("S030_1");
  const json sound = json_of({"flc", campaign / "S030_1"})["specimens"][0];
  const auto cut = [&](const std::string& name, std::size_t past_line_end) {
    const std::string bytes = io::read_file(campaign / "S030_1" / name).bytes;
    (void)scratch.write("campaign/S030_1/" + name, bytes.substr(0, bytes.find('\n', bytes.size() / 2) + past_line_end));
  };
  cut("stage_0020.csv", 9);
  cut("stage_0050.csv", 1);
  (void)scratch.write("campaign/S030_1/stage_0030.csv", "");
  (void)scratch.write("campaign/S030_2/stage_0000.csv", "not a table");
  const json result = json_of({"flc", campaign});
  for (const char* name : {"stage_0020.csv", "stage_0030.csv", "stage_0050.csv", "S030_2/stage_0000.csv"}) {
    EXPECT_THAT(result["warnings"].dump(), HasSubstr(name));
  }
  EXPECT_EQ(result["specimens"][0]["last_intact_stage"], sound["last_intact_stage"]);
  EXPECT_NEAR(result["specimens"][0]["limits"]["siamese"]["stage"], sound["limits"]["siamese"]["stage"], 1);
  EXPECT_TRUE(result["specimens"][1]["limits"]["siamese"].is_null());
  EXPECT_EQ(run_sheetlab({"flc", campaign / "S030_2"}).status, 2);
}

TEST_F(FlcCommand, RefusesBadRequestsWithACure) {
  EXPECT_THAT(run_sheetlab({"flc", campaign}).err, HasSubstr("give a folder"));
  EXPECT_THAT(run_sheetlab({"flc", campaign, "--method", "magic"}).err, HasSubstr("siamese, line-fit"));
  EXPECT_THAT(run_sheetlab({"train", "flc", campaign, "--trunk", "vgg16", "-o", scratch / "m"}).err,
              HasSubstr("--weights"));
  EXPECT_EQ(run_sheetlab({"simulate", "nakajima", "--swift", "500", "0.01", "0.2", "--width", "5", "--thickness", "1",
                          "-o", campaign})
                .status,
            2);
  EXPECT_FALSE(fs::exists(campaign));
}

/// As a lab would: with no truth, from the first and the last frames alone.
TEST_F(FlcCommand, TrainsAModelThatFindsTheNeckAndSaysThatItIsNotCalibrated) {
  for (const char* seed : {"1", "2", "3"}) {
    simulate(fmt::format("S030_{}", seed), seed);
    fs::remove(campaign / fmt::format("S030_{}/result.json", seed));
  }
  const fs::path model = scratch / "own.model";
  json_of({"train", "flc", campaign, "--epochs", "2", "--steps", "30", "-o", model});
  EXPECT_FALSE(fs::exists(scratch / "own.model.checkpoint"));
  const json truth = simulate("unseen", "4");
  const json result = json_of({"flc", campaign / "unseen", "--model", model, "--method", "siamese"});
  EXPECT_THAT(result["warnings"].dump(), HasSubstr("not calibrated"));
  EXPECT_NEAR(result["specimens"][0]["limits"]["siamese"]["stage"], truth["onset"]["stage"], 20);
}

TEST_F(FlcCommand, FindsTheOnsetsOfAnotherSolversCampaign) {
  SKIP_WITHOUT_REFERENCE_DATA();
  const fs::path data = reference_data() / "nakajima";
  const fs::path python = source_dir() / "build/venv/bin/python";
  ASSERT_EQ(std::system(fmt::format("'{}' -B '{}' '{}' '{}' --percent-technical --semicolon", python.string(),
                                    (data / "export.py").string(), (data / "dual").string(), campaign.string())
                            .c_str()),
            0);
  const io::Table truth = io::read_table(
      io::read_file(data / "dual/truth.csv"),
      {.is_header = [](const io::Table& table) { return table.has("onset_frame"); }, .text_columns = "specimen"});
  const auto onsets_in_window = [&](const json& specimens) {
    int count = 0;
    for (std::size_t i = 0; i < truth.rows(); ++i) {
      const json& limit = specimens.at(i)["limits"]["siamese"];
      count += static_cast<int>(!limit.is_null() && limit["stage"] >= truth.find("onset_frame")->values[i] - 3 &&
                                limit["stage"] <= truth.find("localized_frame")->values[i]);
    }
    return count;
  };
  const json specimens = json_of({"flc", campaign})["specimens"];
  EXPECT_GE(onsets_in_window(specimens), 18);
  for (std::size_t i = 0; i < truth.rows(); ++i) {
    EXPECT_EQ(specimens[i]["last_intact_stage"], truth.find("last_frame")->values[i]);
    for (int stage = 1; stage < 200; stage += 2) {
      fs::remove(campaign / truth.find("specimen")->texts[i] / fmt::format("stage_{:04}.csv", stage));
    }
  }
  EXPECT_GE(onsets_in_window(json_of({"flc", campaign})["specimens"]), 17);
}

}  // namespace
}  // namespace sheetlab::testing
