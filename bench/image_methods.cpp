// The image methods on rendered images, which go through files as a lab's do.
// usage: image_methods few FOLDER REPEATS     train on 9 colour images and 11 photos, as the paper did
//        image_methods unseen FOLDER CASES    the shipped models on fresh materials

#include <fmt/core.h>

#include <map>

#include "api/evidence_request.hpp"
#include "api/method_request.hpp"
#include "api/train_images.hpp"
#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/training/rendered_images.hpp"
#include "io/image_file.hpp"
#include "io/output_files.hpp"
#include "material/tensile_properties.hpp"
#include "report/page.hpp"

namespace {

using namespace sheetlab;
using namespace sheetlab::indentation;
namespace fs = std::filesystem;

constexpr std::uint64_t seed = 7000;  // No shipped model was trained with it.

/// Table 4 of Javaheri et al. (2020). They do not list their heat-affected zones, so the last two lie halfway between
/// base metal and laser weld, for DP1000 and DP600.
const std::vector<material::Voce> paper_materials{{630, 1100, 390, 72}, {850, 175, 437, 96}, {906, 175, 437, 96},
                                                  {531, 440, 422, 27},  {360, 710, 268, 22}, {600, 75, 420, 90},
                                                  {867, 65, 420, 110},  {690, 393, 184, 17}, {1000, 200, 400, 100},
                                                  {740, 638, 414, 84},  {480, 393, 344, 56}};

double error_percent(double found, double truth) { return 100.0 * std::abs(found / truth - 1.0); }

std::string spread(const std::vector<double>& values) {
  return fmt::format("{:.1f} ({:.1f} to {:.1f})", mean(values), std::ranges::min(values), std::ranges::max(values));
}

RenderedImages render(const measurement::Rig& rig, const material::Voce& voce, const std::string& stem,
                      Random& random) {
  RenderedImages images = render_images(solve_or_refuse(draw_job(rig, voce, random)), random);
  io::write_files(
      {{stem + "-colour.png", io::to_png(images.colour_map)}, {stem + "-photo.png", io::to_png(images.photo.image)}});
  return images;
}

void train_on_few(const fs::path& folder, int repeats) {
  const measurement::Rig rig;
  std::map<std::string, std::array<std::vector<double>, 3>> errors;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    std::string table =
        "file,kind,sigma0 [MPa],r0 [MPa],r_inf [MPa],b,pixel size [um],colour low [um],colour high [um]\n";
    for (std::size_t i = 0; i < paper_materials.size(); ++i) {
      const material::Voce& voce = paper_materials[i];
      Random random(seed + 1 + repeat, i);
      const RenderedImages images = render(rig, voce, folder / std::to_string(i), random);
      const std::string label = fmt::format("{},{},{},{}", voce.sigma0_mpa, voce.r0_mpa, voce.r_inf_mpa, voce.b);
      table += fmt::format("{}-photo.png,photo,{},{},,\n", i, label, images.photo.pixel_um);
      if (const ColourScale& scale = images.colour_scale; i < 9) {
        table += fmt::format("{}-colour.png,colour-map,{},{},{},{}\n", i, label, scale.pixel_um, scale.low_um,
                             scale.high_um);
      }
    }
    io::write_files({{folder / "labels.csv", table}});
    api::Inputs inputs;
    for (const auto& [kind, training] :
         api::train_images({.labels = folder / "labels.csv"}, rig, {.seed = seed + repeat}, inputs)) {
      for (const auto& [source, truth, found] : training.held_out) {
        auto& [sigma0, r_inf, stress] = errors[fmt::format("{} x {}", training.network.images, kind)];
        sigma0.push_back(error_percent(found.sigma0_mpa, truth.sigma0_mpa));
        r_inf.push_back(error_percent(found.r_inf_mpa, truth.r_inf_mpa));
        stress.push_back(100.0 * stress_error(found, truth));
      }
    }
  }
  report::TextTable table{{"rendered images", "sigma0", "median", "r_inf", "stress 2-20 %"}};
  for (const auto& [name, all] : errors) {
    table.push_back({name, spread(all[0]), fmt::format("{:.1f}", median(all[0])), spread(all[1]), spread(all[2])});
  }
  fmt::print("Errors in %, mean (least to greatest); two materials left out at a time, {} renderings\n{}\n", repeats,
             report::to_text(table));
}

const std::vector<std::string> figure_names{"sigma0", "Rp0.2", "Rm", "stress 2-20 %", "held: Rp0.2", "Rm", "10 %"};

/// In the order of `figure_names`; without the last three for a method that has no intervals.
std::vector<double> figures_of(const measurement::FlowResult& found, const material::Voce& truth, double modulus_mpa) {
  const auto tensile = material::tensile_properties(truth, modulus_mpa);
  std::vector<double> figures{
      error_percent(found.voce.sigma0_mpa, truth.sigma0_mpa), error_percent(found.rp02_mpa.value, tensile.rp02_mpa),
      error_percent(found.rm_mpa.value, tensile.rm_mpa), 100.0 * stress_error(found.curve, truth)};
  if (const auto& strains = found.curve.plastic_strain; !found.low_mpa.empty()) {
    const measurement::Estimate stress_mpa{0.0, interpolate(strains, found.low_mpa, 0.1),
                                           interpolate(strains, found.high_mpa, 0.1)};
    for (const auto& [estimate, value] : {std::pair{found.rp02_mpa, tensile.rp02_mpa},
                                          {found.rm_mpa, tensile.rm_mpa},
                                          {stress_mpa, truth.stress_mpa(0.1)}}) {
      figures.push_back(estimate.low <= value && value <= estimate.high ? 100.0 : 0.0);
    }
  }
  return figures;
}

void read_unseen(const fs::path& folder, int cases) {
  const measurement::Rig rig;
  api::Inputs inputs;
  const std::map<std::string, api::Method> methods{{"paper", {{.name = "paper"}, rig, 0, inputs}},
                                                   {"bayes", {{.name = "bayes"}, rig, 0, inputs}}};
  const std::string stem = folder / "case";
  std::map<std::string, std::vector<std::vector<double>>> results;
  for (int i = 0; i < cases; ++i) {
    Random random(seed, i);
    const material::Voce truth = draw_voce({}, random);
    const RenderedImages images = render(rig, truth, stem, random);
    io::write_files({{stem + ".sdf", io::to_sdf(images.height_map)}});
    const ColourScale& scale = images.colour_scale;
    const std::map<std::string, api::EvidenceRequest> requests{
        {"height map", {.height_maps = {stem + ".sdf"}}},
        {"colour image",
         {.colour_maps = {stem + "-colour.png"},
          .reading = {.pixel_um = scale.pixel_um, .colour_range_um = {scale.low_um, scale.high_um}}}},
        {"photo", {.photos = {stem + "-photo.png"}, .reading = {.pixel_um = images.photo.pixel_um}}}};
    for (const auto& [kind, request] : requests) {
      for (const auto& [name, method] : methods) {
        auto& rows = results[fmt::format("{}, {}", kind, name)];
        try {
          rows.push_back(figures_of(method.estimate(api::read_evidence(request, inputs).evidence).flow, truth,
                                    rig.elasticity.modulus_mpa));
        } catch (const Refusal& refusal) {
          fmt::print(stderr, "case {}, {}, {}: {}\n", i, kind, name, refusal.fault().problem);
        }
      }
    }
  }
  report::TextTable table{{"rendered image, method", "refused"}};
  table.front().insert(table.front().end(), figure_names.begin(), figure_names.end());
  for (const auto& [name, rows] : results) {
    table.push_back({name, std::to_string(cases - rows.size())});
    for (std::size_t k = 0; !rows.empty() && k < rows.front().size(); ++k) {
      std::vector<double> column(rows.size());
      std::ranges::transform(rows, column.begin(), [&](const auto& row) { return row[k]; });
      table.back().push_back(fmt::format("{:.1f}", mean(column)));
    }
  }
  fmt::print("Mean errors in % on {} unseen materials, and how often the 90 % interval held the truth\n{}\n", cases,
             report::to_text(table));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    (arguments.at(0) == "few" ? train_on_few : read_unseen)(arguments.at(1), std::stoi(arguments.at(2)));
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
