#include "report/flc_specimen_page.hpp"

#include <fmt/core.h>

#include <cmath>

#include "report/flc_tables.hpp"

namespace sheetlab::report {
using forming::SpecimenResult;
using enum Series::Style;
namespace {

constexpr std::array phase_colours{2, 4, 1};

Chart probability_chart(const SpecimenResult& specimen, const forming::PhaseHistory& phases) {
  Chart chart{.title = "Phases over time", .x_label = "stage", .y_label = "probability"};
  for (std::size_t phase = 0; phase < phase_colours.size(); ++phase) {
    Series series{.label = forming::phase_names[phase], .colour = phase_colours[phase]};
    for (std::size_t k = 0; k < specimen.path.size(); ++k) {
      series.add(static_cast<double>(specimen.path[k].stage), phases.probabilities[k][phase]);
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
      if (phases.phase(k) == phase) {
        frames.add(phases.places[k][0], phases.places[k][1]);
      }
    }
    for (const auto& [x, y] : phases.cluster_outlines[phase]) {
      outline.add(x, y);
    }
    chart.series.insert(chart.series.end(), {frames, outline});
  }
  return chart;
}

Chart history_chart(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  Chart chart{.title = "Strain of the most strained point",
              .x_label = "stage",
              .y_label = "major true strain",
              .series = {{.colour = Series::grey}}};
  for (const forming::Limit& strain : specimen.path) {
    chart.series.front().add(static_cast<double>(strain.stage), strain.major);
  }
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (const auto& limit = specimen.findings[method].limit; limit && !specimen.findings[method].section) {
      chart.series.push_back(
          {methods[method], points, static_cast<int>(method), {static_cast<double>(limit->stage)}, {limit->major}});
    }
  }
  return chart;
}

Chart section_chart(const forming::SectionFit& fit) {
  return {.title = "Section across the crack, in the last intact stage",
          .x_label = "arc length from the neck [mm]",
          .y_label = "major true strain",
          .series = {{"measured", points, Series::grey, fit.place_mm, fit.major},
                     {"inverse parabola", line, 2, fit.place_mm, fit.fitted}}};
}

FieldMap strain_map(const SpecimenResult& specimen) {
  const measurement::StrainSequence& field = specimen.snapshots;
  FieldMap map{.title = "Strain field",
               .x_label = "x in the undeformed sheet [mm]",
               .y_label = "y [mm]",
               .value_label = "major true strain",
               .columns = field.columns,
               .pitch_x = field.pitch_x_mm,
               .pitch_y = field.pitch_y_mm,
               .shown_frame = specimen.shown_snapshot};
  for (const measurement::StrainFrame& frame : field.frames) {
    const bool is_onset = specimen.has_limit() && map.frames.size() == specimen.shown_snapshot;
    map.frames.push_back(fmt::format("stage {}{}", frame.stage,
                                     &frame == &field.frames.back() ? ", the last intact"
                                     : is_onset                     ? ", the onset"
                                                                    : ""));
    map.values.insert(map.values.end(), frame.major.begin(), frame.major.end());
  }
  Series box{.label = specimen.has_limit() ? "neck" : "most strained point", .colour = 1};
  const double cos = std::cos(specimen.neck_angle_rad);
  const double sin = std::sin(specimen.neck_angle_rad);
  for (const auto& [length, width] : {std::pair(4.0, 1.5), {-4.0, 1.5}, {-4.0, -1.5}, {4.0, -1.5}, {4.0, 1.5}}) {
    box.add(specimen.neck_mm[0] + length * cos - width * sin, specimen.neck_mm[1] + length * sin + width * cos);
  }
  map.marks = {box};
  return map;
}

TextTable limit_table(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  TextTable table{{"method", "stage", "minor", "major", "range of the major strain, or why there is no limit"}};
  const auto add = [&](const std::string& name, const forming::Limit& limit, const std::string& remark) {
    table.push_back({name, std::to_string(limit.stage), fmt::format("{:+.3f}", limit.minor),
                     fmt::format("{:.3f}", limit.major), remark});
  };
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (const forming::Finding& finding = specimen.findings[method]; finding.limit) {
      const auto& range = finding.major_range;
      add(methods[method], *finding.limit, range ? fmt::format("{:.3f} to {:.3f}", range->front(), range->back()) : "");
    } else {
      table.push_back({methods[method], "-", "-", "-", finding.reason});
    }
  }
  for (const auto& [name, limit] :
       {std::pair{"set by hand", specimen.manual_limit}, {"fracture", specimen.fracture_limit}}) {
    if (limit) {
      add(name, *limit, "");
    }
  }
  return table;
}

}  // namespace

void add_specimen(Page& page, const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  page.add_heading(specimen.source.name);
  page.add_warnings(specimen.warnings);
  if (specimen.path.empty()) {
    return;
  }
  page.add_paragraph(
      fmt::format("Read as {}. Strain noise: {:.4f}. End: {}.", specimen.origin, specimen.noise, ending_of(specimen)));
  if (specimen.invalid.empty()) {
    page.add_table(limit_table(specimen, methods));
  }
  page.add_chart(history_chart(specimen, methods));
  if (!specimen.snapshots.frames.empty()) {
    page.add_map(strain_map(specimen));
  }
  if (const forming::PhaseHistory* phases = specimen.phases()) {
    page.add_chart(probability_chart(specimen, *phases));
    page.add_chart(cluster_chart(*phases));
  }
  for (const forming::Finding& finding : specimen.findings) {
    if (finding.section) {
      page.add_chart(section_chart(*finding.section));
    }
  }
}

}  // namespace sheetlab::report
