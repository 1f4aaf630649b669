#include "report/flc_result.hpp"

#include <fmt/core.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "forming/limit_curves.hpp"
#include "io/csv_writer.hpp"

namespace sheetlab::report {
using forming::CampaignResult;
using forming::Finding;
using forming::LimitCurve;
using forming::SpecimenResult;
namespace {

constexpr double blank = std::numeric_limits<double>::quiet_NaN();

Json curve_json(const LimitCurve& curve) {
  Json json;
  for (const char* key : {"minor", "major", "geometry", "method", "repeats"}) {
    json[key] = Json::array();
  }
  for (const forming::CurvePoint& point : curve) {
    json["minor"].push_back(point.minor);
    json["major"].push_back(point.major);
    json["geometry"].push_back(point.geometry);
    json["method"].push_back(point.method);
    json["repeats"].push_back(point.repeats);
  }
  return json;
}

Json specimen_json(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  const bool evaluated = !specimen.path.empty();
  Json json{{"name", specimen.folder.name},
            {"geometry", specimen.folder.geometry},
            {"last_intact_stage", evaluated ? Json(specimen.path.back().stage) : Json()},
            {"fractured", evaluated ? Json(specimen.fractured) : Json()},
            {"noise", evaluated ? Json(specimen.noise) : Json()},
            {"warnings", specimen.warnings},
            {"limits", Json::object()},
            {"reasons", Json::object()}};
  for (std::size_t method = 0; method < methods.size(); ++method) {
    const Finding& finding = specimen.findings[method];
    Json& limit = json["limits"][methods[method]];
    if (finding.limit) {
      limit = {{"stage", finding.limit->stage},
               {"major", finding.limit->major},
               {"minor", finding.limit->minor},
               {"major_range", finding.major_range ? Json(*finding.major_range) : Json()}};
    } else {
      json["reasons"][methods[method]] = finding.reason;
    }
  }
  return json;
}

/// Builds a CSV table row by row.
class Rows {
 public:
  Rows(const std::vector<std::string>& text_titles, const std::vector<std::string>& number_titles) {
    for (const std::string& title : text_titles) {
      columns_.push_back({title, std::vector<std::string>()});
    }
    for (const std::string& title : number_titles) {
      columns_.push_back({title, std::vector<double>()});
    }
  }

  void add(const std::vector<std::string>& texts, const std::vector<double>& numbers) {
    auto column = columns_.begin();
    for (const std::string& text : texts) {
      std::get<std::vector<std::string>>(column++->cells).push_back(text);
    }
    for (const double number : numbers) {
      std::get<std::vector<double>>(column++->cells).push_back(number);
    }
  }

  [[nodiscard]] std::string csv() const { return io::to_csv(columns_); }

 private:
  std::vector<io::CsvColumn> columns_;
};

std::string curves_csv(const CampaignResult& campaign) {
  Rows rows({"curve", "geometry", "method"}, {"necking probability", "minor strain", "major strain", "repeats"});
  const auto add = [&](const std::string& name, double probability, const LimitCurve& curve) {
    for (const forming::CurvePoint& point : curve) {
      rows.add({name, point.geometry, point.method},
               {probability, point.minor, point.major, static_cast<double>(point.repeats)});
    }
  };
  add("recommended", blank, recommended_curve(campaign));
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    add(campaign.methods[method], blank, limit_curve(campaign, method));
    for (std::size_t level = 0; level < forming::necking_levels.size(); ++level) {
      add("probability", forming::necking_levels[level], probability_curve(campaign, method, level));
    }
  }
  return rows.csv();
}

}  // namespace

Json flc_json(const CampaignResult& campaign, std::optional<double> thickness_mm,
              const std::vector<std::string>& warnings) {
  Json json{{"schema", "sheetlab.flc/1"},
            {"thickness_mm", thickness_mm ? Json(*thickness_mm) : Json()},
            {"specimens", Json::array()},
            {"curves", Json::object()},
            {"probability_curves", Json::object()},
            {"recommended", curve_json(recommended_curve(campaign))},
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

std::vector<io::File> flc_tables(const CampaignResult& campaign) {
  Rows limits({"specimen", "geometry", "method", "reason"}, {"stage", "minor strain", "major strain"});
  Rows paths({"specimen"},
             {"stage", "time [s]", "minor strain", "major strain", "homogeneous", "transition", "necking"});
  for (const SpecimenResult& specimen : campaign.specimens) {
    std::vector<std::array<double, 3>> phases(specimen.path.size(), {blank, blank, blank});
    for (std::size_t method = campaign.methods.size(); method-- > 0;) {
      phases = specimen.findings[method].phases ? specimen.findings[method].phases->probabilities : phases;
    }
    for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
      const auto& limit = specimen.findings[method].limit;
      limits.add(
          {specimen.folder.name, specimen.folder.geometry, campaign.methods[method], specimen.findings[method].reason},
          limit ? std::vector{static_cast<double>(limit->stage), limit->minor, limit->major} : std::vector(3, blank));
    }
    for (std::size_t k = 0; k < specimen.path.size(); ++k) {
      const auto [stage, major, minor] = specimen.path[k];
      paths.add({specimen.folder.name}, {static_cast<double>(stage), specimen.times_s[k], minor, major, phases[k][0],
                                         phases[k][1], phases[k][2]});
    }
  }
  return {{"curves.csv", curves_csv(campaign)}, {"limits.csv", limits.csv()}, {"paths.csv", paths.csv()}};
}

TextTable specimen_table(const CampaignResult& campaign) {
  TextTable table{{"specimen", "last intact"}};
  for (const std::string& method : campaign.methods) {
    table.front().insert(table.front().end(), {method + " stage", "minor", "major"});
  }
  for (const SpecimenResult& specimen : campaign.specimens) {
    auto& row = table.emplace_back(1, specimen.folder.name);
    row.push_back(specimen.path.empty() ? "-" : std::to_string(specimen.path.back().stage));
    for (const Finding& finding : specimen.findings) {
      if (const auto& limit = finding.limit) {
        row.insert(row.end(), {std::to_string(limit->stage), fmt::format("{:+.3f}", limit->minor),
                               fmt::format("{:.3f}", limit->major)});
      } else {
        row.insert(row.end(), {"no limit", "-", "-"});
      }
    }
  }
  return table;
}

TextTable recommended_table(const CampaignResult& campaign) {
  TextTable table{{"recommended", "minor", "major", "method", "repeats"}};
  for (const forming::CurvePoint& point : recommended_curve(campaign)) {
    table.push_back({point.geometry, fmt::format("{:+.3f}", point.minor), fmt::format("{:.3f}", point.major),
                     point.method, std::to_string(point.repeats)});
  }
  return table;
}

}  // namespace sheetlab::report
