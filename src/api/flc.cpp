#include "api/flc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/series.hpp"
#include "forming/limit_curves.hpp"
#include "forming/siamese/model.hpp"
#include "io/model_file.hpp"
#include "report/flc_result.hpp"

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
  if (request.thickness_mm) {
    stated.push_back(*request.thickness_mm);
  }
  if (stated.empty()) {
    warnings.emplace_back("the files do not state the sheet's thickness; give --thickness to record it");
    return std::nullopt;
  }
  if (const auto [thinnest, thickest] = std::ranges::minmax(stated); thickest > 1.1 * thinnest) {
    warnings.push_back(fmt::format("the thicknesses given run from {:g} to {:g} mm, but a curve holds for one sheet",
                                   thinnest, thickest));
  }
  return request.thickness_mm.value_or(median(stated));
}

std::string summary(const forming::CampaignResult& campaign, const std::vector<std::string>& warnings) {
  std::string text = report::to_text(report::specimen_table(campaign));
  if (const report::TextTable recommended = report::recommended_table(campaign); recommended.size() > 1) {
    text += "\n" + report::to_text(recommended);
  }
  for (const forming::SpecimenResult& specimen : campaign.specimens) {
    for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
      if (const forming::Finding& finding = specimen.findings[method]; !finding.limit && !specimen.path.empty()) {
        text += fmt::format("{}, {}: {}\n", specimen.folder.name, campaign.methods[method], finding.reason);
      }
    }
  }
  return text + warning_lines(warnings);
}

}  // namespace

Outcome flc(const FlcRequest& request) {
  if (request.thickness_mm) {
    require_range("the thickness in mm", *request.thickness_mm, 0.01, 10.0);
  }
  Inputs inputs;
  const auto methods = forming::necking_methods(request.methods);
  const io::File model_file = request.model.empty() ? io::shipped_model("flc") : inputs.read(request.model);
  const auto model = forming::NeckingModel::decode(model_file);
  const forming::CampaignResult campaign =
      evaluate_campaign(forming::find_specimens(request.campaign), methods, {model, request.common.seed},
                        io::strain_measure_named(request.strain_measure));

  std::vector<std::string> warnings = curve_warnings(campaign);
  if (!model.scale.calibrated) {
    warnings.emplace_back("the model is not calibrated on true onsets, so its 50 % may mark another moment");
  }
  const auto thickness_mm = sheet_thickness_mm(request, campaign, warnings);
  for (const forming::SpecimenResult& specimen : campaign.specimens) {
    for (const std::string& warning : specimen.warnings) {
      warnings.push_back(specimen.folder.name + ": " + warning);
    }
    for (std::size_t i = 0; i < specimen.hashes.size(); ++i) {
      inputs.add(specimen.folder.stage_files[i], specimen.hashes[i]);
    }
  }

  Json result = report::flc_json(campaign, thickness_mm, warnings);
  result["model"] = {{"name", model_file.path.string()},
                     {"trunk", model.trunk},
                     {"trained_on", model.provenance},
                     {"sha256", io::sha256(model_file.bytes)}};
  result["options"] = {{"methods", campaign.methods},
                       {"strain_measure", request.strain_measure.empty() ? Json() : Json(request.strain_measure)}};
  std::vector<io::File> files;
  if (!request.common.output.empty()) {
    files = report::flc_tables(campaign);
    files.push_back(
        {"report.html", report::flc_page(campaign, "The network was trained on " + model.provenance + ".", warnings)});
  }
  return deliver(std::move(result), summary(campaign, warnings), std::move(files), request.common, inputs);
}

}  // namespace sheetlab::api
