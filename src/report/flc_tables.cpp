#include "report/flc_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "forming/limit_curves.hpp"
#include "io/csv_writer.hpp"

namespace sheetlab::report {
using forming::CampaignResult;
using forming::LimitCurve;
using forming::SpecimenResult;
namespace {

constexpr double blank = std::numeric_limits<double>::quiet_NaN();

std::string curves_csv(const CampaignResult& campaign) {
  io::CsvRows rows({"curve", "geometry", "method"},
                   {"necking probability", "minor strain", "major strain", "repeats", "major scatter"});
  const auto add = [&](const std::string& name, double probability, const LimitCurve& curve) {
    for (const forming::CurvePoint& point : curve) {
      rows.add({name, point.geometry, point.method},
               {probability, point.minor, point.major, static_cast<double>(point.repeats),
                point.major_scatter.value_or(blank)});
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

std::string scatter_text(const forming::CurvePoint& point) {
  return point.major_scatter ? fmt::format("{:.3f}", *point.major_scatter) : "-";
}

/// One line for each method and reason, with the specimens that it holds for.
std::string reason_lines(const CampaignResult& campaign) {
  std::map<std::string, std::vector<std::string>> names;
  for (const SpecimenResult& specimen : campaign.specimens) {
    for (std::size_t method = 0; method < campaign.methods.size() && specimen.invalid.empty(); ++method) {
      if (const forming::Finding& finding = specimen.findings[method]; !finding.limit) {
        names[campaign.methods[method] + ": " + finding.reason].push_back(specimen.source.name);
      }
    }
  }
  std::string lines;
  for (const auto& [reason, all] : names) {
    lines += all.size() == campaign.specimens.size() ? reason + "\n"
                                                     : fmt::format("{} ({})\n", reason, fmt::join(all, ", "));
  }
  return lines;
}

}  // namespace

std::vector<io::File> flc_csv_files(const CampaignResult& campaign) {
  io::CsvRows limits({"specimen", "geometry", "method", "reason"}, {"stage", "minor strain", "major strain"});
  io::CsvRows paths({"specimen"},
                    {"stage", "time [s]", "minor strain", "major strain", "homogeneous", "transition", "necking"});
  for (const SpecimenResult& specimen : campaign.specimens) {
    const auto phases = specimen.phases() != nullptr
                            ? specimen.phases()->probabilities
                            : std::vector(specimen.path.size(), std::array{blank, blank, blank});
    for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
      const auto& limit = specimen.findings[method].limit;
      limits.add(
          {specimen.source.name, specimen.source.geometry, campaign.methods[method], specimen.findings[method].reason},
          limit ? std::vector{static_cast<double>(limit->stage), limit->minor, limit->major} : std::vector(3, blank));
    }
    for (const auto& [name, limit] :
         {std::pair{"manual", specimen.manual_limit}, {"fracture", specimen.fracture_limit}}) {
      if (limit) {
        limits.add({specimen.source.name, specimen.source.geometry, name, ""},
                   {static_cast<double>(limit->stage), limit->minor, limit->major});
      }
    }
    for (std::size_t k = 0; k < specimen.path.size(); ++k) {
      const auto [stage, major, minor] = specimen.path[k];
      paths.add({specimen.source.name}, {static_cast<double>(stage), specimen.times_s[k], minor, major, phases[k][0],
                                         phases[k][1], phases[k][2]});
    }
  }
  return {{"curves.csv", curves_csv(campaign)}, {"limits.csv", limits.csv()}, {"paths.csv", paths.csv()}};
}

std::string ending_of(const SpecimenResult& specimen) {
  if (!specimen.invalid.empty()) {
    return "invalid";
  }
  if (specimen.fractured.value_or(false)) {
    return specimen.fracture_limit ? "crack, no neck" : "crack";
  }
  const forming::PhaseHistory* phases = specimen.phases();
  return phases == nullptr
             ? "-"
             : fmt::format("{} ({:.0f} % necking)", forming::phase_names.at(phases->phase(specimen.path.size() - 1)),
                           100.0 * phases->probabilities.back()[2]);
}

TextTable specimen_table(const CampaignResult& campaign) {
  TextTable table{{"major (stage)", "last intact", "end"}};
  table.front().insert(table.front().end(), campaign.methods.begin(), campaign.methods.end());
  for (const SpecimenResult& specimen : campaign.specimens) {
    table.push_back({specimen.source.name, specimen.path.empty() ? "-" : std::to_string(specimen.path.back().stage),
                     ending_of(specimen)});
    for (const forming::Finding& finding : specimen.findings) {
      table.back().push_back(finding.limit ? fmt::format("{:.3f} ({})", finding.limit->major, finding.limit->stage)
                                           : "-");
    }
  }
  return table;
}

TextTable recommended_table(const CampaignResult& campaign) {
  TextTable table{{"recommended", "minor", "major", "scatter", "valid tests", "method"}};
  for (const forming::CurvePoint& point : recommended_curve(campaign)) {
    table.push_back({point.geometry, fmt::format("{:+.3f}", point.minor), fmt::format("{:.3f}", point.major),
                     scatter_text(point), std::to_string(point.repeats), point.method});
  }
  return table;
}

TextTable geometry_table(const CampaignResult& campaign) {
  TextTable table{{"major ± scatter (tests)"}};
  for (const SpecimenResult& specimen : campaign.specimens) {
    if (table.size() == 1 || table.back().front() != specimen.source.geometry) {
      table.push_back({specimen.source.geometry});
    }
  }
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    const LimitCurve curve = limit_curve(campaign, method);
    table.front().push_back(campaign.methods[method]);
    for (auto row = table.begin() + 1; row != table.end(); ++row) {
      const auto point = std::ranges::find(curve, row->front(), &forming::CurvePoint::geometry);
      row->push_back(point == curve.end()
                         ? "-"
                         : fmt::format("{:.3f} ± {} ({})", point->major, scatter_text(*point), point->repeats));
    }
  }
  return table;
}

TextTable disagreement_table(const CampaignResult& campaign) {
  TextTable table{{"specimen", "spread of the major strain", "lowest", "highest"}};
  for (const SpecimenResult& specimen : campaign.specimens) {
    if (const auto found = disagreement(specimen, campaign.methods)) {
      table.push_back({specimen.source.name, fmt::format("{:.3f}", found->major_spread),
                       campaign.methods[found->lowest], campaign.methods[found->highest]});
    }
  }
  return table;
}

std::string flc_summary(const CampaignResult& campaign) {
  const TextTable recommended = recommended_table(campaign);
  return to_text(specimen_table(campaign)) + (recommended.size() > 1 ? "\n" + to_text(recommended) : "") +
         reason_lines(campaign);
}

}  // namespace sheetlab::report
