#include "report/indent_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/series.hpp"
#include "core/strings.hpp"
#include "indentation/profile_shape.hpp"
#include "report/figures.hpp"
#include "report/flow_result.hpp"

namespace sheetlab::report {
using indentation::Overlay;
using enum Series::Style;
namespace {

constexpr std::size_t most_points = 1500;
constexpr std::size_t most_series = 7;

Series thinned(const std::string& source, int colour, const std::vector<double>& x, const std::vector<double>& y,
               std::size_t count) {
  Series series{.label = without_folders(source), .style = points, .colour = colour};
  for (std::size_t i = 0; i < count; i += count / most_points + 1) {
    series.x.push_back(x[i]);
    series.y.push_back(y[i]);
  }
  return series;
}

TextTable main_table(const IndentReport& report) {
  TextTable table = flow_table(report.result.flow);
  if (report.comparison) {
    const TextTable other = flow_table(*report.comparison);
    for (auto& row : table) {
      const auto same = std::ranges::find_if(other, [&](const auto& candidate) { return candidate[0] == row[0]; });
      row.push_back(&row == &table.front() ? "tensile test" : same == other.end() ? "-" : (*same)[1]);
    }
  }
  return table;
}

void add_flow_charts(const IndentReport& report, Page& page) {
  for (const double last_strain : {0.2, 1.0}) {
    Chart chart = flow_chart(report.result.flow, last_strain);
    if (report.comparison) {
      for (Series& series : flow_chart(*report.comparison, last_strain, 1).series) {
        series.label = series.style == line ? "tensile test" : "";
        chart.series.push_back(std::move(series));
      }
    }
    page.add_chart(chart);
  }
}

void add_measurements(const indentation::Evidence& evidence, Page& page) {
  Chart curves{"Force-depth curves as recorded", "depth [um]", "force [N]"};
  for (const auto& [curve, force_n] : evidence.curves) {
    curves.series.push_back(
        thinned(curve.source, std::ssize(curves.series), curve.depth_um, curve.force_n, curve.force_n.size()));
  }
  Chart profiles{"Profiles, levelled and folded about the axis", "radius [um]", "height [um]"};
  for (const auto& [profile, force_n] : evidence.profiles) {
    const double reach_um = 6.0 * indentation::shape_of({profile.radius_um, profile.height_um}).edge_um;
    profiles.series.push_back(
        thinned(profile.source, std::ssize(profiles.series), profile.radius_um, profile.height_um,
                std::ranges::upper_bound(profile.radius_um, reach_um) - profile.radius_um.begin()));
  }
  for (Chart& chart : std::array{curves, profiles}) {
    if (chart.series.size() > most_series) {
      std::ranges::for_each(chart.series, [](Series& series) { series.label.clear(); });
    }
    if (!chart.series.empty()) {
      page.add_chart(chart);
    }
  }
}

void add_view(const indentation::IndentView& view, Page& page) {
  using Kind = indentation::IndentView::Kind;
  constexpr int side = 140;
  const double width_um = 2.4 * view.diameter_um;
  const double first_um = width_um * indentation::offset_share(0, side);
  const std::vector<float> values = view.resampled(width_um, side);
  const bool is_photo = view.kind == Kind::photo;
  FieldMap map{.title = fmt::format("{}{}, with the measured diameter of {:.1f} um", without_folders(view.source),
                                    is_photo ? "" : ", levelled", view.diameter_um),
               .x_label = "x [um]",
               .y_label = "y [um]",
               .value_label = is_photo ? "brightness" : "height [um]",
               .columns = side,
               .x0 = first_um,
               .y0 = first_um,
               .pitch_x = width_um / side,
               .pitch_y = width_um / side,
               .grey = is_photo,
               .marks = {{.style = dashed, .colour = 1}}};
  for (int row = 0; row < side; ++row) {
    // An image's rows run downwards.
    const auto first = values.begin() + side * (view.kind == Kind::height_map ? row : side - 1 - row);
    map.values.insert(map.values.end(), first, first + side);
  }
  for (const double angle : linspace(0.0, 2.0 * std::numbers::pi, 73)) {
    map.marks.front().x.push_back(0.5 * view.diameter_um * std::cos(angle));
    map.marks.front().y.push_back(0.5 * view.diameter_um * std::sin(angle));
  }
  page.add_map(map);
}

void add_overlay(const Overlay& overlay, Page& page) {
  const bool is_curve = overlay.kind == Overlay::Kind::curve;
  Series measured{.label = "measured", .style = points};
  Series fitted{.label = "fit", .colour = 1};
  std::vector<Series> residuals{{.label = is_curve ? "loading" : "", .style = points},
                                {.label = "unloading", .style = points, .colour = 2}};
  const std::size_t count = overlay.place.size();
  for (std::size_t k = 0; k < count; ++k) {
    // The line runs up the loading and back down the unloading.
    const bool is_back = is_curve && k >= overlay.loading_points;
    const std::size_t i = is_back ? count - 1 - (k - overlay.loading_points) : k;
    for (auto [series, value_um] : {std::pair{&measured, overlay.measured_um[i]}, {&fitted, overlay.fitted_um[i]}}) {
      series->x.push_back(is_curve ? value_um : overlay.place[i]);
      series->y.push_back(is_curve ? overlay.place[i] : value_um);
    }
    residuals[is_back ? 1 : 0].x.push_back(overlay.place[i]);
    residuals[is_back ? 1 : 0].y.push_back(overlay.measured_um[i] - overlay.fitted_um[i]);
  }
  std::erase_if(residuals, [](const Series& series) { return series.x.empty(); });
  page.add_heading("Fit to " + without_folders(overlay.source));
  page.add_chart({"Measurement, averaged in bins, and fit",
                  is_curve ? "depth [um]" : "radius [um]",
                  is_curve ? "force [N]" : "height [um]",
                  {measured, fitted}});
  page.add_chart({"Residuals", is_curve ? "force [N]" : "radius [um]", "measured - fit [um]", residuals});
}

}  // namespace

Json indent_json(const IndentReport& report) {
  Json json = flow_json(report.result.flow);
  json["corrections"] = {{"zero_point_um", nullptr}, {"compliance_nm_per_n", nullptr}, {"friction", nullptr}};
  json["corrections"].update(figures_json(report.result.corrections));
  json["measured"] = figures_json(report.measured);
  json["diagnostics"] = figures_json(report.result.diagnostics);
  if (report.comparison) {
    json["comparison"] = flow_json(*report.comparison);
  }
  return json;
}

std::string indent_summary(const IndentReport& report) {
  return fmt::format("Flow curve by {}\n{}", report.result.flow.method, to_text(main_table(report)));
}

std::string indent_html(const IndentReport& report) {
  const indentation::IndentResult& result = report.result;
  const material::Voce& voce = result.flow.voce;
  Page page("Flow curve from an indent");
  page.add_paragraph(fmt::format(
      "Method: {}. Up to a strain of {:.2f}, the nearest Voce law is {:.0f} + {:.0f} e + {:.0f} (1 - exp(-{:.3g} e)) "
      "MPa.",
      result.flow.method, result.flow.supported_strain, voce.sigma0_mpa, voce.r0_mpa, voce.r_inf_mpa, voce.b));
  page.add_warnings(result.flow.warnings);
  page.add_table(main_table(report));
  add_flow_charts(report, page);
  page.add_heading("Measurement");
  for (std::size_t i = 0; i < std::min(report.evidence.views.size(), most_series); ++i) {
    add_view(report.evidence.views[i], page);
  }
  add_measurements(report.evidence, page);
  for (const auto& [heading, figures] : {std::pair{"measured", &report.measured},
                                         {"correction", &result.corrections},
                                         {"diagnostic", &result.diagnostics}}) {
    if (!figures->empty()) {
      page.add_table(figures_table(heading, *figures));
    }
  }
  for (const Overlay& overlay : result.overlays) {
    add_overlay(overlay, page);
  }
  return page.html();
}

}  // namespace sheetlab::report
