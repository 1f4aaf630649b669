#include "api/flc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/series.hpp"
#include "forming/departures.hpp"
#include "forming/siamese/model.hpp"
#include "io/campaign_file.hpp"
#include "io/model_file.hpp"
#include "report/flc_page.hpp"
#include "report/flc_result.hpp"
#include "report/flc_tables.hpp"

namespace sheetlab::api {
namespace {

std::optional<double> sheet_thickness_mm(const FlcRequest& request, const forming::CampaignResult& campaign,
                                         std::vector<std::string>& warnings) {
  std::vector<double> stated;
  for (const forming::SpecimenResult& specimen : campaign.specimens) {
    if (specimen.thickness_mm) {
      stated.push_back(*specimen.thickness_mm);
    }
  }
  const auto given = request.thickness_mm ? request.thickness_mm : campaign.notes.thickness_mm;
  if (given) {
    stated.push_back(*given);
  }
  if (stated.empty()) {
    warnings.emplace_back("the files do not state the sheet's thickness; give --thickness to record it");
    return std::nullopt;
  }
  if (const auto [thinnest, thickest] = std::ranges::minmax(stated); thickest > 1.1 * thinnest) {
    warnings.push_back(fmt::format("the thicknesses given run from {:g} to {:g} mm, but a curve holds for one sheet",
                                   thinnest, thickest));
  }
  return given.value_or(median(stated));
}

std::vector<forming::SpecimenSource> sources_of(const FlcRequest& request, const forming::EvaluationOptions& options,
                                                Inputs& inputs) {
  if (std::error_code absent; !std::filesystem::is_regular_file(request.campaign, absent)) {
    return forming::find_specimens(request.campaign);
  }
  const io::File file = inputs.read(request.campaign);
  if (io::is_dic_stage(file)) {
    throw InputError({.file = file.path, .problem = "this is a single stage", .cure = "give the folder of all stages"});
  }
  return forming::specimens_of(io::read_point_histories(file, options.measure), file.path);
}

forming::EvaluationOptions options_of(const FlcRequest& request, Inputs& inputs) {
  forming::EvaluationOptions options{
      .methods = forming::necking_methods(request.methods),
      .measure = io::strain_measure_named(request.strain_measure),
      .notes_file = request.notes.empty() ? request.campaign / "campaign.toml" : request.notes,
      .seed = request.common.seed,
      .keeps_snapshots = request.common.wants_files()};
  if (std::error_code absent; !request.notes.empty() || std::filesystem::exists(options.notes_file, absent)) {
    options.notes = io::read_campaign_notes(inputs.read(options.notes_file));
  }
  return options;
}

}  // namespace

Outcome flc(const FlcRequest& request) {
  if (request.thickness_mm) {
    require_range("the thickness in mm", *request.thickness_mm, 0.01, 10.0);
  }
  Inputs inputs;
  const forming::EvaluationOptions options = options_of(request, inputs);
  const io::File model_file = request.model.empty() ? io::shipped_model("flc") : inputs.read(request.model);
  const auto model = forming::NeckingModel::decode(model_file);
  const forming::CampaignResult campaign = evaluate_campaign(sources_of(request, options, inputs), model, options);

  std::vector<std::string> warnings = curve_warnings(campaign);
  if (!model.scale.calibrated) {
    warnings.emplace_back("the model is not calibrated on true onsets, so its 50 % may mark another moment");
  }
  const auto thickness_mm = sheet_thickness_mm(request, campaign, warnings);
  for (const forming::SpecimenResult& specimen : campaign.specimens) {
    for (std::size_t i = 0; i < specimen.hashes.size(); ++i) {
      inputs.add(specimen.source.stage_files[i], specimen.hashes[i]);
    }
  }

  Json result = report::flc_json(campaign, thickness_mm, warnings);
  result["model"] = {{"name", model_file.path.string()},
                     {"trunk", model.trunk},
                     {"trained_on", model.provenance},
                     {"sha256", io::sha256(model_file.bytes)}};
  result["options"] = {{"methods", campaign.methods},
                       {"strain_measure", request.strain_measure.empty() ? Json() : Json(request.strain_measure)}};
  const auto make_files = [&] {
    std::vector<io::File> files = report::flc_csv_files(campaign);
    files.push_back(
        {"report.html",
         report::flc_page(campaign, thickness_mm, "The network was trained on " + model.provenance + ".", warnings)});
    return files;
  };
  return deliver(std::move(result), report::flc_summary(campaign) + warning_lines(warnings), make_files, request.common,
                 inputs);
}

}  // namespace sheetlab::api
