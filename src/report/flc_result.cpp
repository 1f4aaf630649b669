#include "report/flc_result.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "forming/departures.hpp"
#include "forming/limit_curves.hpp"

namespace sheetlab::report {
using forming::CampaignResult;
using forming::Finding;
using forming::LimitCurve;
using forming::SpecimenResult;
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

Json or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

Json limit_json(const std::optional<forming::Limit>& limit) {
  return limit ? Json{{"stage", limit->stage}, {"major", limit->major}, {"minor", limit->minor}} : Json();
}

Json notes_json(const measurement::CampaignNotes& notes) {
  return {{"grade", or_null(notes.grade)},
          {"heat", or_null(notes.heat)},
          {"rolling_direction", or_null(notes.rolling_direction)},
          {"lubricant", or_null(notes.lubricant)},
          {"punch_speed_mm_per_s", or_null(notes.punch_speed_mm_per_s)},
          {"punch_diameter_mm", notes.punch_diameter_mm},
          {"operator", or_null(notes.operator_name)}};
}

Json curve_json(const LimitCurve& curve) {
  Json json;
  for (const char* key : {"minor", "major", "geometry", "method", "repeats", "major_scatter"}) {
    json[key] = Json::array();
  }
  for (const forming::CurvePoint& point : curve) {
    json["minor"].push_back(point.minor);
    json["major"].push_back(point.major);
    json["geometry"].push_back(point.geometry);
    json["method"].push_back(point.method);
    json["repeats"].push_back(point.repeats);
    json["major_scatter"].push_back(or_null(point.major_scatter));
  }
  return json;
}

Json specimen_json(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  const bool evaluated = !specimen.path.empty();
  const forming::PhaseHistory* phases = specimen.phases();
  const auto disagreement = forming::disagreement(specimen, methods);
  Json json{
      {"name", specimen.source.name},
      {"geometry", specimen.source.geometry},
      {"last_intact_stage", evaluated ? Json(specimen.path.back().stage) : Json()},
      {"fractured", or_null(specimen.fractured)},
      {"valid", specimen.invalid.empty()},
      {"phase", phases != nullptr ? Json(forming::phase_names.at(phases->phase(specimen.path.size() - 1))) : Json()},
      {"necking_probability", phases != nullptr ? Json(phases->probabilities.back()[2]) : Json()},
      {"crack_from_apex_mm", or_null(specimen.crack_from_apex_mm)},
      {"noise", evaluated ? Json(specimen.noise) : Json()},
      {"read_as", or_null(specimen.origin)},
      {"warnings", specimen.warnings},
      {"limits", Json::object()},
      {"reasons", Json::object()},
      {"manual_limit", limit_json(specimen.manual_limit)},
      {"fracture_limit", limit_json(specimen.fracture_limit)},
      {"methods_disagree_by", disagreement ? Json(disagreement->major_spread) : Json()}};
  for (std::size_t method = 0; method < methods.size(); ++method) {
    const Finding& finding = specimen.findings[method];
    json["limits"][methods[method]] = limit_json(finding.limit);
    if (finding.limit) {
      json["limits"][methods[method]]["major_range"] = or_null(finding.major_range);
    } else {
      json["reasons"][methods[method]] = finding.reason;
    }
  }
  return json;
}

}  // namespace

Json flc_json(const CampaignResult& campaign, std::optional<double> thickness_mm,
              const std::vector<std::string>& warnings) {
  Json json{{"schema", "sheetlab.flc/1"},
            {"thickness_mm", or_null(thickness_mm)},
            {"specimens", Json::array()},
            {"curves", Json::object()},
            {"probability_curves", Json::object()},
            {"recommended", curve_json(recommended_curve(campaign))},
            {"campaign", notes_json(campaign.notes)},
            {"departures", forming::departures(campaign, thickness_mm)},
            {"warnings", warnings}};
  for (const SpecimenResult& specimen : campaign.specimens) {
    json["specimens"].push_back(specimen_json(specimen, campaign.methods));
  }
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    json["curves"][campaign.methods[method]] = curve_json(limit_curve(campaign, method));
    for (std::size_t level = 0; level < forming::necking_levels.size(); ++level) {
      if (const LimitCurve curve = probability_curve(campaign, method, level); !curve.empty()) {
        json["probability_curves"][campaign.methods[method]][fmt::format("{}", forming::necking_levels[level])] =
            curve_json(curve);
      }
    }
  }
  return json;
}

}  // namespace sheetlab::report
