#include "report/weld_result.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/strings.hpp"
#include "io/csv_writer.hpp"
#include "report/flow_result.hpp"
#include "report/indent_report.hpp"

namespace sheetlab::report {
using namespace indentation::weld;
using measurement::Estimate;
using measurement::FlowResult;
namespace {

std::string role_of(const Indent& indent) {
  constexpr std::array roles{"pooled", "transition", "stray", "copy", "unzoned", "skipped"};
  return roles.at(static_cast<std::size_t>(indent.role));
}

std::string zone_of(const Weld& weld, const Indent& indent) {
  return indent.zone < 0 ? "" : weld.zones[indent.zone].name;
}

const FlowResult* flow_of(const Indent& indent) { return indent.is_read() ? &indent.flow : nullptr; }
const FlowResult* flow_of(const Zone& zone) { return zone.result ? &zone.result->flow : nullptr; }

double angle_deg(const Layout& layout) { return layout.angle_rad * 180.0 / std::numbers::pi; }

std::string strength_text(const FlowResult* flow, Estimate FlowResult::*member) {
  return flow == nullptr ? "-" : estimate_text(flow->*member);
}

std::string spans_text(const Zone& zone) {
  std::string text;
  for (const Span& span : zone.spans) {
    text += fmt::format("{}{:.2f} to {:.2f}", text.empty() ? "" : ", ", span.from_mm, span.to_mm);
  }
  return text.empty() ? "-" : text;
}

template <class Item, class Function>
io::CsvColumn column(std::string title, const std::vector<Item>& items, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function, const Item&>>> cells(items.size());
  std::ranges::transform(items, cells.begin(), function);
  return {std::move(title), std::move(cells)};
}

template <class Item>
void add_strength_columns(const std::vector<Item>& items, std::vector<io::CsvColumn>& columns) {
  for (const auto& strength : {std::pair{"Rp0.2", &FlowResult::rp02_mpa}, {"Rm", &FlowResult::rm_mpa}}) {
    const auto of = [&](const Item& item) {
      return flow_of(item) == nullptr ? Estimate{NAN} : flow_of(item)->*strength.second;
    };
    const std::string name = strength.first;
    columns.push_back(column(name + " [MPa]", items, [&](const Item& item) { return of(item).value; }));
    columns.push_back(column(name + " low [MPa]", items, [&](const Item& item) { return of(item).low.value_or(NAN); }));
    columns.push_back(
        column(name + " high [MPa]", items, [&](const Item& item) { return of(item).high.value_or(NAN); }));
  }
}

Json layout_json(const Weld& weld) {
  constexpr std::array shapes{"seam", "spot", "spot-two-sheets"};
  const Layout& layout = weld.layout;
  Json json{{"shape", shapes.at(static_cast<std::size_t>(layout.shape))},
            {"place", place_label(layout)},
            {"angle_deg", angle_deg(layout)}};
  if (layout.shape != Layout::Shape::seam) {
    json.update({{"centre_mm", {layout.centre.x_mm, layout.centre.y_mm}},
                 {"straight_mm", layout.straight_mm},
                 {"flatness", layout.flatness}});
  }
  return json;
}

Json zone_json(const Weld& weld, std::size_t index) {
  const Zone& zone = weld.zones[index];
  Json json{{"name", zone.name},
            {"kind", key_of(zone.kind)},
            {"spans_mm", Json::array()},
            {"indents", zone.indents},
            {"pooled", zone.pooled},
            {"file", zone.result ? Json(zone_stem(weld, index) + ".json") : Json()},
            {"flow", zone.result ? indent_json({{}, *zone.result}) : Json()}};
  for (const Span& span : zone.spans) {
    json["spans_mm"].push_back({span.from_mm, span.to_mm});
  }
  return json;
}

Json site_json(const Weld& weld, const Indent& indent) {
  const auto if_read = [&](Json value) { return indent.is_read() ? std::move(value) : Json(); };
  return {{"x_mm", indent.point.x_mm},
          {"y_mm", indent.point.y_mm},
          {"place_mm", indent.place_mm},
          {"source", indent.source},
          {"zone", indent.zone < 0 ? Json() : Json(zone_of(weld, indent))},
          {"role", role_of(indent)},
          {"problem", indent.failure ? Json(indent.failure->message) : Json()},
          {"strength_mpa", if_read(indent.strength_mpa)},
          {"diameter_um", if_read(1e3 * indent.diameter_mm)},
          {"plastic_zone_um", if_read(1e3 * indent.plastic_zone_mm)},
          {"flow", if_read(flow_json(indent.flow))}};
}

}  // namespace

Json weld_json(const Weld& weld) {
  Json json{{"schema", "sheetlab.weld/1"},
            {"layout", layout_json(weld)},
            {"strength_strain", weld.strength_strain},
            {"scatter_percent", weld.zoning ? Json(100.0 * weld.zoning->fit.scatter) : Json()},
            {"zones", Json::array()},
            {"indents", Json::array()},
            {"warnings", weld.warnings}};
  for (std::size_t k = 0; k < weld.zones.size(); ++k) {
    json["zones"].push_back(zone_json(weld, k));
  }
  for (const Indent& indent : weld.indents) {
    json["indents"].push_back(site_json(weld, indent));
  }
  return json;
}

Json zone_flow_json(const Weld& weld, const indentation::IndentResult& pooled, std::size_t zone) {
  Json json = indent_json({{}, pooled});
  for (const std::string& warning : weld.warnings) {
    json["warnings"].push_back(warning);
  }
  json["zone"] = {{"name", weld.zones[zone].name}, {"pooled", weld.zones[zone].pooled}};
  return json;
}

std::string zone_stem(const Weld& weld, std::size_t zone) {
  constexpr std::size_t longest_name = 40;
  std::string stem = fmt::format("zones/{}-", zone + 1);
  for (const char letter : lower_case(weld.zones[zone].name.substr(0, longest_name))) {
    if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
      stem += letter;
    } else if (stem.back() != '-') {
      stem += '-';
    }
  }
  return stem.substr(0, stem.find_last_not_of('-') + 1);
}

std::string indents_csv(const Weld& weld) {
  const std::vector<Indent>& all = weld.indents;
  std::vector columns{
      column("x [mm]", all, [](const Indent& one) { return one.point.x_mm; }),
      column("y [mm]", all, [](const Indent& one) { return one.point.y_mm; }), column("source", all, &Indent::source),
      column("zone", all, [&](const Indent& one) { return zone_of(weld, one); }), column("role", all, role_of)};
  add_strength_columns(all, columns);
  columns.push_back(column(fmt::format("stress at strain {:g} [MPa]", weld.strength_strain), all,
                           [](const Indent& one) { return one.is_read() ? one.strength_mpa : NAN; }));
  columns.push_back(column("problem", all, [](const Indent& one) { return one.failure.value_or(Failure{}).message; }));
  return io::to_csv(columns);
}

std::string zones_csv(const Weld& weld) {
  const std::vector<Zone>& all = weld.zones;
  std::vector columns{column("zone", all, &Zone::name),
                      column("kind", all, [](const Zone& one) { return std::string(key_of(one.kind)); })};
  for (const std::size_t k : {0, 1}) {
    for (const auto& end : {std::pair{"from", &Span::from_mm}, {"to", &Span::to_mm}}) {
      columns.push_back(column(fmt::format("{}{} [mm]", k == 0 ? "" : "and ", end.first), all,
                               [&](const Zone& one) { return k < one.spans.size() ? one.spans[k].*end.second : NAN; }));
    }
  }
  columns.push_back(column("pooled indents", all, [](const Zone& one) { return static_cast<double>(one.pooled); }));
  add_strength_columns(all, columns);
  return io::to_csv(columns);
}

std::string place_label(const Layout& layout) {
  if (layout.shape != Layout::Shape::seam) {
    return fmt::format("from the centre along {} [mm]", layout.angle_rad == 0.0 ? "x" : "y");
  }
  const double degrees = angle_deg(layout);
  return degrees == 0.0                    ? "x [mm]"
         : std::abs(degrees - 90.0) < 1e-9 ? "y [mm]"
                                           : fmt::format("place at {:.0f} degrees to x [mm]", degrees);
}

TextTable zones_table(const Weld& weld) {
  TextTable table{{"zone", place_label(weld.layout), "pooled", "Rp0.2 [MPa]", "Rm [MPa]"}};
  for (const Zone& zone : weld.zones) {
    table.push_back({zone.name, spans_text(zone), fmt::format("{} of {}", zone.pooled, zone.indents),
                     strength_text(flow_of(zone), &FlowResult::rp02_mpa),
                     strength_text(flow_of(zone), &FlowResult::rm_mpa)});
  }
  return table;
}

TextTable indents_table(const Weld& weld) {
  TextTable table{{"x [mm]", "y [mm]", "source", "zone", "role", "Rp0.2 [MPa]", "Rm [MPa]"}};
  for (const Indent& indent : weld.indents) {
    table.push_back({fmt::format("{:g}", indent.point.x_mm), fmt::format("{:g}", indent.point.y_mm), indent.source,
                     zone_of(weld, indent), role_of(indent), strength_text(flow_of(indent), &FlowResult::rp02_mpa),
                     strength_text(flow_of(indent), &FlowResult::rm_mpa)});
  }
  return table;
}

std::string weld_headline(const Weld& weld) {
  const Indent& first = *std::ranges::find_if(weld.indents, &Indent::is_read);
  std::string text = fmt::format("{} of {} indents read by {}", std::ranges::count_if(weld.indents, &Indent::is_read),
                                 weld.indents.size(), first.flow.method);
  if (weld.layout.shape != Layout::Shape::seam) {
    text +=
        fmt::format(", in rings around x = {:.2f}, y = {:.2f} mm", weld.layout.centre.x_mm, weld.layout.centre.y_mm);
  }
  return text + (first.flow.rm_mpa.low ? "; 90 % intervals in brackets" : "");
}

std::string weld_summary(const Weld& weld) {
  return weld_headline(weld) + "\n" + to_text(weld.zones.empty() ? indents_table(weld) : zones_table(weld));
}

}  // namespace sheetlab::report
