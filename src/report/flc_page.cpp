#include "report/flc_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/strings.hpp"
#include "forming/departures.hpp"
#include "forming/limit_curves.hpp"
#include "report/flc_specimen_page.hpp"
#include "report/flc_tables.hpp"
#include "report/limit_chart.hpp"

namespace sheetlab::report {
using forming::CampaignResult;
using forming::LimitCurve;
using forming::SpecimenResult;
using enum Series::Style;
namespace {

Series along(const LimitCurve& curve, Series series) {
  for (const forming::CurvePoint& point : curve) {
    series.add(point.minor, point.major);
  }
  return series;
}

/// Both edges are drawn at the minor strain of the method's own curve.
Series probability_band(const CampaignResult& campaign, std::size_t method, std::size_t low_level) {
  const std::size_t high_level = forming::necking_levels.size() - 1 - low_level;
  const LimitCurve low = probability_curve(campaign, method, low_level);
  const LimitCurve high = probability_curve(campaign, method, high_level);
  Series series{.label = fmt::format("{:g} to {:g} % necking", 100.0 * forming::necking_levels[low_level],
                                     100.0 * forming::necking_levels[high_level]),
                .style = band,
                .colour = low_level == 0 ? 5 : static_cast<int>(method)};
  for (const forming::CurvePoint& point : limit_curve(campaign, method)) {
    const auto below = std::ranges::find(low, point.geometry, &forming::CurvePoint::geometry);
    const auto above = std::ranges::find(high, point.geometry, &forming::CurvePoint::geometry);
    if (below != low.end() && above != high.end()) {
      series.add(point.minor, below->major);
      series.y_high.push_back(above->major);
    }
  }
  return series;
}

Chart diagram(const CampaignResult& campaign) {
  Chart chart = forming_limit_diagram();
  chart.series.push_back(
      along(recommended_curve(campaign), {.label = "recommended", .style = dashed, .colour = Series::black}));
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    const auto colour = static_cast<int>(method);
    Series limits{.style = points, .colour = colour};
    for (const SpecimenResult& specimen : campaign.specimens) {
      if (const auto& limit = specimen.findings[method].limit) {
        limits.add(limit->minor, limit->major);
      }
    }
    const std::string& name = campaign.methods[method];
    const bool is_main = is_one_of(name, "siamese line-fit section") || campaign.methods.size() <= 3;
    chart.series.push_back(along(limit_curve(campaign, method), {name, is_main ? line : thin, colour}));
    chart.series.push_back(is_main ? limits : Series{});
    if (name == "siamese") {
      chart.series.insert(chart.series.end(),
                          {probability_band(campaign, method, 1), probability_band(campaign, method, 0)});
    }
  }
  Series others{.label = "set by hand, or at fracture", .style = points, .colour = Series::black};
  for (const SpecimenResult& specimen : campaign.specimens) {
    if (const auto& limit = specimen.manual_limit ? specimen.manual_limit : specimen.fracture_limit) {
      others.add(limit->minor, limit->major);
    }
  }
  chart.series.push_back(others);
  for (const SpecimenResult& specimen : campaign.specimens) {
    Series path{.label = &specimen == &campaign.specimens.front() ? "paths of the necks" : "",
                .style = thin,
                .colour = Series::grey};
    for (const forming::Limit& strain : specimen.path) {
      path.add(strain.minor, strain.major);
    }
    chart.series.push_back(path);
  }
  std::erase_if(chart.series, [](const Series& series) { return series.x.empty(); });
  return chart;
}

TextTable notes_table(const measurement::CampaignNotes& notes, std::optional<double> thickness_mm) {
  const auto with_unit = [](std::optional<double> value, const char* unit) {
    return value ? fmt::format("{:g} {}", *value, unit) : "";
  };
  TextTable table{{"grade", "heat", "thickness", "rolling direction", "lubricant", "punch speed", "operator"},
                  {notes.grade, notes.heat, with_unit(thickness_mm, "mm"), notes.rolling_direction, notes.lubricant,
                   with_unit(notes.punch_speed_mm_per_s, "mm/s"), notes.operator_name}};
  std::ranges::replace(table.back(), std::string(), "not stated");
  return table;
}

}  // namespace

std::string flc_page(const CampaignResult& campaign, std::optional<double> thickness_mm, const std::string& origin,
                     const std::vector<std::string>& warnings) {
  Page page("Forming limit curve");
  page.add_table(notes_table(campaign.notes, thickness_mm));
  page.add_chart(diagram(campaign));
  page.add_table(recommended_table(campaign));
  page.add_paragraph(
      "The recommended curve takes each geometry's cross-section limit where that is valid, else the lower of the "
      "learned and the line-fit limit. It holds no safety margin. The scatter is the standard deviation of the major "
      "strain between repeats.");
  page.add_warnings(warnings);

  page.add_heading("All methods");
  page.add_paragraph(
      "The onset is the first stage from which the neck strains 4 times as fast as the sheet 5 mm beside it. All "
      "methods but the cross-section give the neck's own strain at their onset. The cross-section method cuts the neck "
      "off, and so comes out lower. The bands show how sure the network is of the onset, not the scatter of the "
      "sheet. " +
      origin);
  page.add_table(geometry_table(campaign));
  page.add_table(specimen_table(campaign));
  if (const TextTable disagreements = disagreement_table(campaign); disagreements.size() > 1) {
    page.add_heading("Where the methods disagree");
    page.add_table(disagreements);
  }
  page.add_heading("Departures from ISO 12004-2");
  page.add_paragraph("The evaluation follows public descriptions of the standard, and claims no conformity with it.");
  page.add_list(departures(campaign, thickness_mm));
  for (const SpecimenResult& specimen : campaign.specimens) {
    add_specimen(page, specimen, campaign.methods);
  }
  return page.html();
}

}  // namespace sheetlab::report
