#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "forming/limit_curves.hpp"
#include "report/flc_result.hpp"

namespace sheetlab::report {
using forming::CampaignResult;
using forming::LimitCurve;
using forming::SpecimenResult;
using enum Series::Style;
namespace {

constexpr int grey = -1;
constexpr int black = 6;
constexpr std::array phase_colours{2, 4, 1};
/// A larger field is thinned out, which keeps the page small.
constexpr int most_map_points_a_side = 120;

void add_point(Series& series, double x, double y) {
  series.x.push_back(x);
  series.y.push_back(y);
}

Series along(const LimitCurve& curve, Series series) {
  for (const forming::CurvePoint& point : curve) {
    add_point(series, point.minor, point.major);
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
      add_point(series, point.minor, below->major);
      series.y_high.push_back(above->major);
    }
  }
  return series;
}

Chart diagram(const CampaignResult& campaign) {
  Chart chart{
      .title = "Forming limit diagram", .x_label = "minor true strain", .y_label = "major true strain", .wide = true};
  chart.series.push_back(
      along(recommended_curve(campaign), {.label = "recommended", .style = dashed, .colour = black}));
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    const auto colour = static_cast<int>(method);
    Series limits{.style = points, .colour = colour};
    for (const SpecimenResult& specimen : campaign.specimens) {
      if (const auto& limit = specimen.findings[method].limit) {
        add_point(limits, limit->minor, limit->major);
      }
    }
    chart.series.insert(chart.series.end(),
                        {along(limit_curve(campaign, method), {.label = campaign.methods[method], .colour = colour}),
                         limits, probability_band(campaign, method, 1), probability_band(campaign, method, 0)});
  }
  for (const SpecimenResult& specimen : campaign.specimens) {
    Series path{
        .label = &specimen == &campaign.specimens.front() ? "paths of the necks" : "", .style = thin, .colour = grey};
    for (const forming::Limit& strain : specimen.path) {
      add_point(path, strain.minor, strain.major);
    }
    chart.series.push_back(path);
  }
  std::erase_if(chart.series, [](const Series& series) { return series.x.empty(); });
  return chart;
}

Chart probability_chart(const SpecimenResult& specimen, const forming::PhaseHistory& phases) {
  Chart chart{.title = "Phases over time", .x_label = "stage", .y_label = "probability"};
  for (std::size_t phase = 0; phase < phase_colours.size(); ++phase) {
    Series series{.label = forming::phase_names[phase], .colour = phase_colours[phase]};
    for (std::size_t k = 0; k < specimen.path.size(); ++k) {
      add_point(series, static_cast<double>(specimen.path[k].stage), phases.probabilities[k][phase]);
    }
    chart.series.push_back(series);
  }
  return chart;
}

Chart cluster_chart(const forming::PhaseHistory& phases) {
  Chart chart{.title = "Frames and the geometry's clusters",
              .x_label = "first principal component",
              .y_label = "second principal component"};
  for (std::size_t phase = 0; phase < phase_colours.size(); ++phase) {
    Series frames{.label = forming::phase_names[phase], .style = points, .colour = phase_colours[phase]};
    Series outline{.style = thin, .colour = phase_colours[phase]};
    for (std::size_t k = 0; k < phases.places.size(); ++k) {
      if (phases.probabilities[k][phase] == std::ranges::max(phases.probabilities[k])) {
        add_point(frames, phases.places[k][0], phases.places[k][1]);
      }
    }
    for (const auto& [x, y] : phases.cluster_outlines[phase]) {
      add_point(outline, x, y);
    }
    chart.series.insert(chart.series.end(), {frames, outline});
  }
  return chart;
}

Chart history_chart(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  Chart chart{.title = "Strain of the fastest point",
              .x_label = "stage",
              .y_label = "major true strain",
              .series = {{.colour = grey}}};
  for (const forming::Limit& strain : specimen.path) {
    add_point(chart.series.front(), static_cast<double>(strain.stage), strain.major);
  }
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (const auto& limit = specimen.findings[method].limit) {
      chart.series.push_back(
          {methods[method], points, static_cast<int>(method), {static_cast<double>(limit->stage)}, {limit->major}});
    }
  }
  return chart;
}

FieldMap strain_map(const SpecimenResult& specimen) {
  const measurement::StrainSequence& field = specimen.snapshot;
  const bool necked =
      std::ranges::any_of(specimen.findings, [](const auto& finding) { return finding.limit.has_value(); });
  const int stride = 1 + (std::max(field.columns, field.rows) - 1) / most_map_points_a_side;
  FieldMap map{
      .title = fmt::format("Stage {}, {}", field.frames.front().stage, necked ? "the onset" : "the last intact one"),
      .x_label = "x in the undeformed sheet [mm]",
      .y_label = "y [mm]",
      .value_label = "major true strain",
      .columns = (field.columns + stride - 1) / stride,
      .x0 = -field.pitch_x_mm * (field.columns - 1) / 2.0,
      .y0 = -field.pitch_y_mm * (field.rows - 1) / 2.0,
      .pitch_x = field.pitch_x_mm * stride,
      .pitch_y = field.pitch_y_mm * stride};
  for (int row = 0; row < field.rows; row += stride) {
    for (int column = 0; column < field.columns; column += stride) {
      map.values.push_back(std::round(field.frames.front().major[row * field.columns + column] * 1e3) / 1e3);
    }
  }
  Series box{.label = necked ? "neck" : "fastest point", .colour = 1};
  const double cos = std::cos(specimen.neck.angle_rad);
  const double sin = std::sin(specimen.neck.angle_rad);
  for (const auto& [length, width] : {std::pair(4.0, 1.5), {-4.0, 1.5}, {-4.0, -1.5}, {4.0, -1.5}, {4.0, 1.5}}) {
    add_point(box, map.x0 + specimen.neck.column * field.pitch_x_mm + length * cos - width * sin,
              map.y0 + specimen.neck.row * field.pitch_y_mm + length * sin + width * cos);
  }
  map.marks = {box};
  return map;
}

void add_specimen(Page& page, const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  page.add_heading(specimen.folder.name);
  page.add_warnings(specimen.warnings);
  if (specimen.path.empty()) {
    return;
  }
  std::string text;
  for (std::size_t method = 0; method < methods.size(); ++method) {
    const forming::Finding& finding = specimen.findings[method];
    text += methods[method] + ": " +
            (finding.limit ? fmt::format("major strain {:.3f} at stage {}", finding.limit->major, finding.limit->stage)
                           : finding.reason) +
            (finding.major_range
                 ? fmt::format(" (range {:.3f} to {:.3f}). ", finding.major_range->front(), finding.major_range->back())
                 : ". ");
  }
  page.add_paragraph(text + fmt::format("Strain noise: {:.4f}.", specimen.noise));
  page.add_chart(history_chart(specimen, methods));
  page.add_map(strain_map(specimen));
  for (const forming::Finding& finding : specimen.findings) {
    if (finding.phases) {
      page.add_chart(probability_chart(specimen, *finding.phases));
      page.add_chart(cluster_chart(*finding.phases));
    }
  }
}

}  // namespace

std::string flc_page(const CampaignResult& campaign, const std::string& origin,
                     const std::vector<std::string>& warnings) {
  Page page("Forming limit curve");
  page.add_warnings(warnings);
  page.add_chart(diagram(campaign));
  page.add_paragraph(
      "The onset is the first stage from which the neck strains 4 times as fast as the sheet 5 mm beside it. A limit "
      "is "
      "the neck's own strain there, which lies above a cross-section limit after ISO 12004-2. The recommended curve "
      "takes the lower method for each geometry and holds no safety margin. The bands show how sure the network is of "
      "the onset, not the scatter of the sheet. " +
      origin);
  page.add_table(recommended_table(campaign));
  page.add_table(specimen_table(campaign));
  for (const SpecimenResult& specimen : campaign.specimens) {
    add_specimen(page, specimen, campaign.methods);
  }
  return page.html();
}

}  // namespace sheetlab::report
