#include "report/weld_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/series.hpp"
#include "report/flow_result.hpp"
#include "report/weld_result.hpp"

namespace sheetlab::report {
using namespace indentation::weld;
using measurement::Estimate;
using measurement::FlowResult;
using enum Series::Style;
namespace {

/// One series of points a zone, and a grey one for indents in none.
template <class Place>
std::vector<Series> points_by_zone(const Weld& weld, Place place_of) {
  std::vector<Series> all{{.label = "in no zone", .style = points, .colour = Series::grey}};
  for (const Zone& zone : weld.zones) {
    all.push_back({.label = zone.name, .style = points, .colour = static_cast<int>(all.size()) - 1});
  }
  for (const Indent& indent : weld.indents) {
    if (indent.is_read()) {
      const auto [x, y] = place_of(indent);
      all[indent.zone + 1].x.push_back(x);
      all[indent.zone + 1].y.push_back(y);
    }
  }
  std::erase_if(all, [](const Series& series) { return series.x.empty(); });
  return all;
}

std::vector<const Indent*> read_in_order(const Weld& weld) {
  std::vector<const Indent*> read;
  for (const Indent& indent : weld.indents) {
    if (indent.is_read()) {
      read.push_back(&indent);
    }
  }
  std::ranges::stable_sort(read, {}, &Indent::place_mm);
  return read;
}

Chart zones_chart(const Weld& weld) {
  Chart chart{fmt::format("Zones, found from the stress at {:g} % strain", 100.0 * weld.strength_strain),
              place_label(weld.layout), "true stress [MPa]", points_by_zone(weld, [](const Indent& one) {
                return std::pair{one.place_mm, one.strength_mpa};
              })};
  chart.wide = true;
  const std::vector<const Indent*> read = read_in_order(weld);
  const auto [weakest, strongest] = std::ranges::minmax(read, {}, &Indent::strength_mpa);
  const std::vector bottom(2, 100.0 * std::floor(0.0098 * weakest->strength_mpa));
  const std::vector top(2, 100.0 * std::ceil(0.0102 * strongest->strength_mpa));
  for (int zone = 0; zone < std::ssize(weld.zones); ++zone) {
    for (const Span& span : weld.zones[zone].spans) {
      chart.series.push_back({"", band, zone, {span.from_mm, span.to_mm}, bottom, top});
    }
  }
  if (weld.zoning) {
    Series fit{
        .label = "fit", .colour = Series::grey, .x = linspace(read.front()->place_mm, read.back()->place_mm, 400)};
    for (const double place_mm : fit.x) {
      fit.y.push_back(std::exp(weld.zoning->fit.steps.strength(place_mm)));
    }
    chart.series.push_back(std::move(fit));
  }
  return chart;
}

Chart strength_chart(const Weld& weld, const std::string& name, Estimate FlowResult::*member) {
  Chart chart{name + " of each indent", place_label(weld.layout), name + " [MPa]",
              points_by_zone(weld, [&](const Indent& one) {
                return std::pair{one.place_mm, (one.flow.*member).value};
              })};
  Series interval{.label = "90 % interval", .style = band, .colour = Series::grey};
  for (const Indent* indent : read_in_order(weld)) {
    if (const Estimate& estimate = indent->flow.*member; estimate.low && estimate.high) {
      interval.x.push_back(indent->place_mm);
      interval.y.push_back(*estimate.low);
      interval.y_high.push_back(*estimate.high);
    }
  }
  if (!interval.x.empty()) {
    chart.series.push_back(std::move(interval));
  }
  return chart;
}

double usual_spacing_mm(const std::vector<Point>& places) {
  std::vector<double> nearest_mm;
  for (const Point& point : places) {
    nearest_mm.push_back(HUGE_VAL);
    for (const Point& other : places) {
      nearest_mm.back() = &other == &point ? nearest_mm.back() : std::min(nearest_mm.back(), distance_mm(point, other));
    }
  }
  return median(nearest_mm);
}

/// Each cell shows its nearest indent, if that is near.
FieldMap strength_map(const Weld& weld, const std::vector<Point>& places, const std::string& name,
                      Estimate FlowResult::*member) {
  const double reach_mm = 0.75 * usual_spacing_mm(places);
  const auto [low, high] = box_around(places);
  const double cell_mm = (distance_mm(low, high) + 2.0 * reach_mm) / 200.0;
  const auto cells = [&](double length_mm) { return static_cast<int>((length_mm + 1.4 * reach_mm) / cell_mm) + 1; };
  FieldMap map{.title = "Map of " + name,
               .x_label = "x [mm]",
               .y_label = "y [mm]",
               .value_label = name + " [MPa]",
               .columns = cells(high.x_mm - low.x_mm),
               .x0 = low.x_mm - 0.7 * reach_mm,
               .y0 = low.y_mm - 0.7 * reach_mm,
               .pitch_x = cell_mm,
               .pitch_y = cell_mm};
  for (int row = 0; row < cells(high.y_mm - low.y_mm); ++row) {
    for (int column = 0; column < map.columns; ++column) {
      const Point cell{map.x0 + column * cell_mm, map.y0 + row * cell_mm};
      const Indent& nearest = *std::ranges::min_element(weld.indents, {}, [&](const Indent& one) {
        return std::pow(one.point.x_mm - cell.x_mm, 2) + std::pow(one.point.y_mm - cell.y_mm, 2);
      });
      const bool is_shown = nearest.is_read() && distance_mm(nearest.point, cell) <= std::max(reach_mm, cell_mm);
      map.values.push_back(is_shown ? std::round((nearest.flow.*member).value) : NAN);
    }
  }
  return map;
}

void add_maps(const Weld& weld, Page& page) {
  std::vector<Point> places(weld.indents.size());
  std::ranges::transform(weld.indents, places.begin(), &Indent::point);
  if (is_one_line(places)) {
    return;
  }
  page.add_heading("Map");
  page.add_map(strength_map(weld, places, "Rp0.2", &FlowResult::rp02_mpa));
  page.add_map(strength_map(weld, places, "Rm", &FlowResult::rm_mpa));
  page.add_chart({"Zone of each indent", "x [mm]", "y [mm]", points_by_zone(weld, [](const Indent& one) {
                    return std::pair{one.point.x_mm, one.point.y_mm};
                  })});
}

void add_pooled_curves(const Weld& weld, Page& page) {
  page.add_heading("Pooled flow curves");
  page.add_paragraph("Bands are 90 % intervals. A dashed curve is extrapolated.");
  for (const double last_strain : {0.2, 1.0}) {
    Chart all;
    for (int zone = 0; zone < std::ssize(weld.zones); ++zone) {
      if (const auto& pooled = weld.zones[zone].result) {
        Chart chart = flow_chart(pooled->flow, last_strain, zone);
        for (Series& series : chart.series) {
          series.label = series.style == line ? weld.zones[zone].name : "";
        }
        chart.series.insert(chart.series.begin(), all.series.begin(), all.series.end());
        all = std::move(chart);
      }
    }
    page.add_chart(all);
  }
}

}  // namespace

std::string weld_html(const Weld& weld) {
  Page page("Zones of a weld");
  page.add_paragraph(weld_headline(weld) + ". HAZ is the heat-affected zone.");
  page.add_warnings(weld.warnings);
  if (!weld.zones.empty()) {
    page.add_table(zones_table(weld));
  }
  page.add_chart(zones_chart(weld));
  page.add_chart(strength_chart(weld, "Rp0.2", &FlowResult::rp02_mpa));
  page.add_chart(strength_chart(weld, "Rm", &FlowResult::rm_mpa));
  add_maps(weld, page);
  if (std::ranges::any_of(weld.zones, [](const Zone& zone) { return zone.result.has_value(); })) {
    add_pooled_curves(weld, page);
  }
  page.add_heading("Indents");
  page.add_table(indents_table(weld));
  return page.html();
}

}  // namespace sheetlab::report
