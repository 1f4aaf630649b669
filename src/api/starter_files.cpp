#include "api/starter_files.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "api/simulate_indent.hpp"
#include "api/simulate_nakajima.hpp"
#include "api/simulate_weld.hpp"
#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "core/random.hpp"
#include "core/resources.hpp"
#include "forming/prediction/prediction.hpp"
#include "indentation/flow_summary.hpp"
#include "io/csv_writer.hpp"
#include "io/output_files.hpp"
#include "io/rig_file.hpp"
#include "material/tensile_properties.hpp"

namespace sheetlab::api {
namespace fs = std::filesystem;
namespace {

/// DP1000 after Javaheri et al. (2020), Table 4.
constexpr material::Voce steel{630.0, 1100.0, 390.0, 72.0};
constexpr double modulus_mpa = 210e3;
/// Voce's linear term would go on for ever.
constexpr double last_voce_strain = 0.3;

/// Uniform up to the greatest force; the fall after it is only sketched.
std::string tensile_test(Random& random) {
  std::vector<double> strains_percent;
  std::vector<double> stresses_mpa;
  for (int step = -80; step <= 600; ++step) {
    const double plastic = 0.11 * std::pow(std::max(step, 0) / 600.0, 1.5);
    const double true_mpa = steel.stress_mpa(plastic) * std::min(1.0 + step / 81.0, 1.0);
    const double strain = std::expm1(plastic + true_mpa / modulus_mpa);
    strains_percent.push_back(100.0 * strain + random.normal(0.0, 3e-4));
    stresses_mpa.push_back(true_mpa / (1.0 + strain) * (1.0 - 100.0 * std::pow(std::max(plastic - 0.075, 0.0), 2)) +
                           random.normal(0.0, 0.3));
  }
  return io::to_csv({{"strain [%]", strains_percent}, {"stress [MPa]", stresses_mpa}});
}

void add_indent(std::uint64_t seed, std::vector<io::File>& files, std::string& hints) {
  Outcome outcome = simulate_indent({.common = {.seed = seed, .keeps_files = true},
                                     .rig = {"paper"},
                                     .voce = {steel.sigma0_mpa, steel.r0_mpa, steel.r_inf_mpa, steel.b},
                                     .lab = true,
                                     .images = true});
  for (auto& [path, bytes] : outcome.files) {
    if (const std::string name = path;
        name.starts_with("lab-") || path.extension() == ".png" || path.extension() == ".sdf") {
      files.push_back({fs::path("indent") / name.substr(name.starts_with("lab-") ? 4 : 0), std::move(bytes)});
    }
  }
  hints = outcome.summary.substr(outcome.summary.find("Read the rendered"));
}

void add_campaign(std::uint64_t seed, const material::Tabulated& flow, std::vector<io::File>& files) {
  constexpr std::array widths_mm{30, 70, 100, 130, 200};
  constexpr std::size_t repeats = 3;
  std::vector<Outcome> tests(widths_mm.size() * repeats);
  Progress progress("simulating specimens", tests.size());
  parallel_for(tests.size(), [&](std::size_t i) {
    SimulateNakajimaRequest request{
        .common = {.seed = seed + i, .keeps_files = true}, .table = flow, .yield_function = "barlat89"};
    request.test.blank = {
        .width_mm = static_cast<double>(widths_mm.at(i / repeats)), .thickness_mm = 1.0, .element_mm = 0.9};
    request.test.friction = 0.01;
    request.dic = {.pitch_mm = 0.6, .window = 3, .dense_stages = 60};
    tests[i] = simulate_nakajima(request);
    progress.advance();
  });
  for (std::size_t i = 0; i < tests.size(); ++i) {
    const fs::path folder = fmt::format("campaign/S{:03}_{}", widths_mm.at(i / repeats), i % repeats + 1);
    tests[i].files.push_back({"result.json", tests[i].json});
    for (auto& [path, bytes] : tests[i].files) {
      files.push_back({folder / path, std::move(bytes)});
    }
  }
  files.push_back({"campaign/campaign.toml",
                   "grade = \"DP1000, simulated\"\nrolling_direction = \"across the shaft\"\n"
                   "lubricant = \"a friction of 0.01\"\npunch_speed_mm_per_s = 1.5\n"});
}

void refuse_to_replace(const fs::path& path) {
  if (std::error_code absent; fs::exists(path, absent)) {
    throw InputError({.file = path,
                      .problem = "this file exists, and may hold your own work",
                      .cure = "delete it, or choose another -o"});
  }
}

}  // namespace

Outcome write_examples(const FolderRequest& request) {
  const std::uint64_t seed = request.common.seed;
  const measurement::FlowResult flow{
      .curve = indentation::continued([](double strain) { return steel.stress_mpa(strain); }, last_voce_strain)};
  const measurement::LimitCurve limits =
      forming::predict_marciniak(flow, {.thickness_mm = 1.0, .rate_sensitivity = 0.005}).curve;
  Random random(seed);
  std::vector<io::File> files{
      {"rig.toml", io::to_commented_toml({})},
      {"tensile.csv", tensile_test(random)},
      {"flow-curve.csv",
       io::to_csv({{"plastic strain", flow.curve.plastic_strain}, {"stress [MPa]", flow.curve.flow_stress_mpa}})},
      {"flc.csv", io::to_csv({{"minor strain [log]", limits.minor}, {"major strain [log]", limits.major}})}};
  std::string hints;
  add_indent(seed, files, hints);
  for (auto& [path, bytes] : simulate_weld({.common = {.seed = seed, .keeps_files = true}, .rig = {"paper"}}).files) {
    files.push_back({"weld" / path, std::move(bytes)});
  }
  add_campaign(seed, flow.curve, files);
  const material::TensileProperties truth = material::tensile_properties(flow.curve, modulus_mpa);
  const std::string guide =
      fmt::format("All files are simulated, for a DP1000 steel of 1 mm with Rp0.2 = {:.0f} MPa and Rm = {:.0f} MPa.\n",
                  truth.rp02_mpa, truth.rm_mpa) +
      "'sheetlab COMMAND --help' ends with an example on them.\n\n"
      "rig.toml        the indenter; the same as --rig paper\n"
      "indent/         one indent: its curve, profile, scan, colour map and photo\n"
      "weld/           60 indents across a laser weld, with truth.csv\n"
      "tensile.csv     a tensile test\n"
      "flow-curve.csv  the true flow curve\n"
      "flc.csv         a forming limit curve predicted from it\n"
      "campaign/       15 Nakajima tests, each with its true onset in result.json\n\n" +
      hints;
  files.push_back({"README.txt", guide});
  Json result{{"schema", "sheetlab.files/1"}, {"files", Json::array()}};
  for (io::File& file : files) {
    result["files"].push_back(file.path.string());
    refuse_to_replace(file.path = request.common.output / file.path);
  }
  io::write_files(files);
  return {stamp(std::move(result), request.common, {}), guide};
}

Outcome write_schemas(const FolderRequest& request) {
  Json result{{"schema", "sheetlab.files/1"}, {"files", Json::array()}};
  std::vector<io::File> files;
  std::string names;
  for (const auto& [name, bytes] : resources()) {
    if (name.ends_with(".schema.json")) {
      files.push_back({request.common.output / name, std::string(bytes)});
      result["files"].push_back(name);
      names.append(name).append("\n");
    }
  }
  io::write_files(files);
  return {stamp(std::move(result), request.common, {}), names};
}

Outcome write_rig(const RigFileRequest& request) {
  Inputs inputs;
  const std::string text = io::to_commented_toml(load_rig(request.rig, inputs));
  const fs::path& output = request.common.output;
  if (!output.empty()) {
    refuse_to_replace(output);
    io::write_files({{output, text}});
  }
  return {stamp({{"schema", "sheetlab.rig/1"}, {"text", text}}, request.common, inputs),
          output.empty() ? text : fmt::format("saved {}; edit it to match your indenter\n", output.string())};
}

}  // namespace sheetlab::api
