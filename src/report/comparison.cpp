#include "report/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/flow_result.hpp"
#include "report/limit_chart.hpp"

namespace sheetlab::report {
namespace {

constexpr std::array compared_minors{-0.1, 0.0, 0.1, 0.2};

std::optional<double> covered_major(const measurement::LimitCurve& curve, double minor) {
  return minor >= curve.minor.front() && minor <= curve.minor.back() ? std::optional(curve.major_at(minor))
                                                                     : std::nullopt;
}

TextTable flows_table(const Comparison& comparison) {
  TextTable table{{"flow curve", "method", "Rp0.2 [MPa]", "Rm [MPa]", "stress at 10 % [MPa]", "against the first",
                   "measured up to"}};
  for (const io::StoredFlow& stored : comparison.flows) {
    const measurement::FlowResult& flow = stored.flow;
    const double lead = flow.curve.stress_mpa(0.1) / comparison.flows.front().flow.curve.stress_mpa(0.1) - 1.0;
    table.push_back({stored.name, flow.method, estimate_text(flow.rp02_mpa), estimate_text(flow.rm_mpa),
                     estimate_text(stress_at(flow, 0.1)), fmt::format("{:+.1f} %", 100.0 * lead),
                     stored.states_support ? fmt::format("{:.2f}", flow.supported_strain) : "-"});
  }
  return table;
}

TextTable limits_table(const Comparison& comparison) {
  TextTable table{{"forming limit curve", "method", "thickness [mm]"}};
  for (const double minor : compared_minors) {
    table.front().push_back(fmt::format("major at {:g}", minor));
  }
  for (const auto& [label, curve] : comparison.limits) {
    table.push_back({label, curve.method + (curve.is_prediction ? ", predicted" : ""),
                     curve.thickness_mm ? fmt::format("{:g}", *curve.thickness_mm) : "-"});
    for (const double minor : compared_minors) {
      const auto major = covered_major(curve, minor);
      table.back().push_back(major ? fmt::format("{:.3f}", *major) : "-");
    }
  }
  return table;
}

Chart flows_chart(const Comparison& comparison, double last_strain) {
  Chart chart = flow_chart(comparison.flows.front().flow, last_strain);
  chart.series.clear();
  for (int k = 0; k < std::ssize(comparison.flows); ++k) {
    std::vector<Series> all = flow_chart(comparison.flows[k].flow, last_strain, k).series;
    std::ranges::for_each(all, [](Series& series) { series.label.clear(); });
    all.front().label = comparison.flows[k].name;
    std::ranges::move(all, std::back_inserter(chart.series));
  }
  return chart;
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json json{{"schema", "sheetlab.comparison/1"},
            {"flow_curves", Json::array()},
            {"limit_curves", Json::array()},
            {"warnings", comparison.warnings}};
  for (const io::StoredFlow& stored : comparison.flows) {
    const measurement::FlowResult& flow = stored.flow;
    json["flow_curves"].push_back({{"label", stored.name},
                                   {"method", flow.method},
                                   {"rp02_mpa", estimate_json(flow.rp02_mpa)},
                                   {"rm_mpa", estimate_json(flow.rm_mpa)},
                                   {"plastic_strain", flow.curve.plastic_strain},
                                   {"stress_mpa", flow.curve.flow_stress_mpa}});
  }
  for (const auto& [label, curve] : comparison.limits) {
    const auto plane_strain = covered_major(curve, 0.0);
    json["limit_curves"].push_back({{"label", label},
                                    {"method", curve.method},
                                    {"predicted", curve.is_prediction},
                                    {"plane_strain_limit", plane_strain ? Json(*plane_strain) : Json()},
                                    {"minor", curve.minor},
                                    {"major", curve.major}});
  }
  return json;
}

std::string comparison_summary(const Comparison& comparison) {
  const std::string flows = comparison.flows.empty() ? "" : to_text(flows_table(comparison));
  return comparison.limits.empty() ? flows : flows + (flows.empty() ? "" : "\n") + to_text(limits_table(comparison));
}

std::string comparison_html(const Comparison& comparison) {
  Page page("Side by side");
  if (!comparison.flows.empty()) {
    page.add_heading("Flow curves");
    page.add_chart(flows_chart(comparison, 0.2));
    page.add_chart(flows_chart(comparison, 1.0));
    page.add_table(flows_table(comparison));
    page.add_paragraph("Bands and brackets are 90 % intervals. A curve is dashed where it is extrapolated.");
  }
  if (!comparison.limits.empty()) {
    page.add_heading("Forming limit curves");
    Chart diagram = forming_limit_diagram();
    for (int k = 0; k < std::ssize(comparison.limits); ++k) {
      add_limit_curve(diagram, comparison.limits[k].second, comparison.limits[k].first, k);
    }
    page.add_chart(diagram);
    page.add_table(limits_table(comparison));
    page.add_paragraph("Dashed curves are predictions.");
  }
  page.add_warnings(comparison.warnings);
  return page.html();
}

}  // namespace sheetlab::report
