#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "io/files.hpp"
#include "io/image_file.hpp"
#include "support/support.hpp"

namespace sheetlab::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

const std::string header =
    "file,kind,pixel size [um],sigma0 [MPa],r0 [MPa],r_inf [MPa],b,flow curve,colour low [um],colour high [um]\n";

class Images : public ::testing::Test {
 protected:
  static CommandResult run(Words words, const Words& more = {}) {
    words.insert(words.end(), more.begin(), more.end());
    words.insert(words.end(), {"--rig", "paper", "--json"});
    return run_sheetlab(words);
  }

  static json parsed(const CommandResult& result) {
    EXPECT_EQ(result.status, 0) << result.err;
    return json::parse(result.out);
  }

  static void expect_failure(const CommandResult& result, int status, const std::string& message) {
    EXPECT_EQ(result.status, status) << result.err;
    EXPECT_THAT(result.err, HasSubstr(message));
  }

  /// Renders a steel into the folder named after its sigma0, and returns the options that read each image.
  [[nodiscard]] std::map<std::string, Words> render(int sigma0_mpa) const {
    const std::string name = std::to_string(sigma0_mpa);
    const std::string folder = scratch / name;
    const json scales = parsed(run({"simulate", "indent", "--voce", name, "600", "320", "60", "--images", "--seed",
                                    name, "-o", folder}))
                            .at("images");
    const json& range = scales.at("colour_map").at("colour_range_um");
    return {
        {"height-map", {"--height-map", folder + "/height-map.sdf"}},
        {"colour-map",
         {"--colour-map", folder + "/colour-map.png", "--pixel-size",
          scales.at("colour_map").at("pixel_size_um").dump(), "--colour-range", range[0].dump(), range[1].dump()}},
        {"photo", {"--photo", folder + "/photo.png", "--pixel-size", scales.at("photo").at("pixel_size_um").dump()}}};
  }

  /// Considere's criterion gives this Rm for the steel with a sigma0 of 630 MPa.
  static constexpr double rm_mpa = 916.4;
  ScratchDir scratch;
};

TEST_F(Images, DefaultMethodHoldsTheTruthFromEachKind) {
  std::map<std::string, double> widths_mpa;
  for (const auto& [kind, options] : render(630)) {
    const json rm = parsed(run({"indent", "-o", scratch / kind}, options)).at("rm_mpa");
    EXPECT_LT(rm.at("low"), rm_mpa) << kind;
    EXPECT_GT(rm.at("high"), rm_mpa) << kind;
    widths_mpa[kind] = rm.at("high").get<double>() - rm.at("low").get<double>();
    EXPECT_THAT(io::read_file(scratch / kind / "report.html").bytes, HasSubstr("with the measured diameter"));
  }
  EXPECT_GT(widths_mpa.at("photo"), widths_mpa.at("height-map"));
}

TEST_F(Images, ShippedNetworksReadRenderedImagesAndSaySo) {
  const auto options = render(630);
  for (const char* kind : {"colour-map", "photo"}) {
    const json result = parsed(run({"indent", "--method", "paper"}, options.at(kind)));
    EXPECT_NEAR(result.at("rm_mpa").at("value"), rm_mpa, 0.08 * rm_mpa) << kind;
    EXPECT_THAT(result.at("warnings").dump(), HasSubstr("rendered images"));
    EXPECT_TRUE(result.at("model").at("images_sha256").is_string());
  }
}

TEST_F(Images, ShippedNetworksRefuseWhatTheyHaveNotSeen) {
  const auto options = render(630);
  const Words paper{"indent", "--method", "paper"};
  Words half_scale = options.at("photo");
  half_scale[3] = std::to_string(0.5 * std::stod(half_scale[3]));
  expect_failure(run(paper, half_scale), 3, "the model");
  Words wrong_range = options.at("colour-map");
  wrong_range[5] = std::to_string(1.3 * std::stod(wrong_range[5]));
  expect_failure(run(paper, wrong_range), 3, "depth for its size");
  Words other_force = options.at("photo");
  other_force[1] += "@294N";
  expect_failure(run(paper, other_force), 3, "only the rig's force");

  Words dark_field = options.at("photo");
  measurement::Image photo = io::read_image(io::read_file(dark_field[1]));
  std::ranges::for_each(photo.samples, [](auto& sample) { sample = measurement::Image::white - sample; });
  dark_field[1] = scratch.write("dark-field.png", io::to_png(photo));
  expect_failure(run(paper, dark_field), 3, "unlike any");
}

TEST_F(Images, TrainsOnALabsOwnImagesWithAnyThreads) {
  std::string table = header;
  for (const int sigma0_mpa : {400, 480, 560, 700, 780, 860, 940}) {
    const auto options = render(sigma0_mpa);
    const Words& colour = options.at("colour-map");
    table += fmt::format("{0}/photo.png,photo,{1},{0},600,320,60\n", sigma0_mpa, options.at("photo")[3]);
    table += fmt::format("{0}/colour-map.png,colour-map,{1},{0},600,320,60,,{2},{3}\n", sigma0_mpa, colour[3],
                         colour[5], colour[6]);
  }
  const Words train{"train", "indent", "--labels", scratch.write("labels.csv", table)};
  const json found = parsed(run(train, {"--threads", "1", "-o", scratch / "one.model"})).at("images");
  (void)parsed(run(train, {"--threads", "3", "-o", scratch / "three.model"}));
  EXPECT_EQ(io::read_file(scratch / "one.model").bytes, io::read_file(scratch / "three.model").bytes);

  const auto unseen = render(630);
  for (const char* kind : {"colour-map", "photo"}) {
    EXPECT_EQ(found.at(kind).at("validation"), "two materials left out, 4 times");
    ASSERT_EQ(found.at(kind).at("held_out").size(), 7);
    // A network that had seen the softest steel could go below the second softest.
    EXPECT_GE(found.at(kind).at("held_out")[0].at("found_sigma0_mpa"), 480.0);
    const json result = parsed(run({"indent", "--method", "paper", "--model", scratch / "one.model"}, unseen.at(kind)));
    EXPECT_NEAR(result.at("voce").at("sigma0_mpa"), 630.0, 70.0) << kind;
  }
}

TEST_F(Images, LabelsGetTheLineAndTheCure) {
  const std::string photo = "630/photo.png,photo," + render(630).at("photo")[3];
  (void)scratch.write("flow.csv", "plastic strain,stress [MPa]\n0,630\n0.05,960\n0.2,1070\n");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"none.png,photo,1,630,600,320,60\n", "labels.csv:2: there is no file"},
      {photo + ",630,600,,60\n", "labels.csv:2: a Voce parameter is missing"},
      {photo + ",630,600,320,60,flow.csv\n", "labels.csv:2: the material must be given once"},
      {"630/colour-map.png,colour-map,3,630,600,320,60\n", "labels.csv:2: the heights of the colours are unknown"},
      {photo + ",630,600,320,60\n" + photo + ",500,600,320,60\n", "labels.csv:3: this is the same image"},
      {photo + ",,,,,flow.csv\n", "give at least 5"}};
  for (const auto& [rows, message] : cases) {
    expect_failure(
        run({"train", "indent", "--labels", scratch.write("labels.csv", header + rows), "-o", scratch / "m"}), 2,
        message);
  }
  EXPECT_FALSE(std::filesystem::exists(scratch / "m"));
}

}  // namespace
}  // namespace sheetlab::testing
