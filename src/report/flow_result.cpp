#include "report/flow_result.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/series.hpp"
#include "io/csv_writer.hpp"

namespace sheetlab::report {
using measurement::Estimate;
using measurement::FlowResult;
namespace {

Json draws_json(const FlowResult& result) {
  std::vector<std::vector<double>> draws = result.draws_mpa;
  for (std::vector<double>& draw : draws) {
    std::ranges::transform(draw, draw.begin(), [](double mpa) { return std::round(100.0 * mpa) / 100.0; });
  }
  return draws.empty() ? Json() : Json(draws);
}

std::vector<std::string> table_row(std::string name, const Estimate& estimate, double scale = 1.0, int decimals = 0) {
  const auto text = [&](double value) { return fmt::format("{:.{}f}", value * scale, decimals); };
  return {std::move(name), text(estimate.value),
          estimate.low && estimate.high ? text(*estimate.low) + " to " + text(*estimate.high) : "-"};
}

}  // namespace

Estimate stress_at(const FlowResult& result, double strain) {
  Estimate stress{.value = result.curve.stress_mpa(strain)};
  if (!result.low_mpa.empty()) {
    stress.low = interpolate(result.curve.plastic_strain, result.low_mpa, strain);
    stress.high = interpolate(result.curve.plastic_strain, result.high_mpa, strain);
  }
  return stress;
}

std::string estimate_text(const Estimate& estimate) {
  const auto& [value, low, high] = estimate;
  return low && high ? fmt::format("{:.0f} ({:.0f} to {:.0f})", value, *low, *high) : fmt::format("{:.0f}", value);
}

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value},
          {"low", estimate.low ? Json(*estimate.low) : Json()},
          {"high", estimate.high ? Json(*estimate.high) : Json()}};
}

Json flow_json(const FlowResult& result) {
  const auto& voce = result.voce;
  const bool has_band = !result.low_mpa.empty();
  return {
      {"schema", "sheetlab.flow-curve/1"},
      {"method", result.method},
      {"voce",
       {{"sigma0_mpa", voce.sigma0_mpa}, {"r0_mpa", voce.r0_mpa}, {"r_inf_mpa", voce.r_inf_mpa}, {"b", voce.b}}},
      {"rp02_mpa", estimate_json(result.rp02_mpa)},
      {"rm_mpa", estimate_json(result.rm_mpa)},
      {"uniform_elongation", result.uniform_elongation ? estimate_json(*result.uniform_elongation)
                                                       : Json{{"value", nullptr}, {"low", nullptr}, {"high", nullptr}}},
      {"modulus_gpa", result.modulus_mpa > 0.0 ? Json(result.modulus_mpa / 1e3) : Json()},
      {"supported_strain", result.supported_strain},
      {"flow_curve",
       {{"plastic_strain", result.curve.plastic_strain},
        {"stress_mpa", result.curve.flow_stress_mpa},
        {"low_mpa", has_band ? Json(result.low_mpa) : Json()},
        {"high_mpa", has_band ? Json(result.high_mpa) : Json()},
        {"draws_mpa", draws_json(result)}}},
      {"corrections", Json::object()},
      {"measured", Json::object()},
      {"warnings", result.warnings}};
}

std::string flow_csv(const FlowResult& result) {
  return io::to_csv({{"plastic strain", result.curve.plastic_strain},
                     {"stress [MPa]", result.curve.flow_stress_mpa},
                     {"low [MPa]", result.low_mpa},
                     {"high [MPa]", result.high_mpa}});
}

TextTable flow_table(const FlowResult& result) {
  TextTable table{{"quantity", "value", "90 % interval"},
                  table_row("Rp0.2 [MPa]", result.rp02_mpa),
                  table_row("Rm [MPa]", result.rm_mpa)};
  if (result.uniform_elongation) {
    table.push_back(table_row("uniform elongation [%]", *result.uniform_elongation, 100.0, 1));
  }
  for (const int percent : {0, 2, 5, 10, 20}) {
    const std::string name = percent == 0 ? "stress at first yield" : fmt::format("stress at {} % strain", percent);
    table.push_back(table_row(name + " [MPa]", stress_at(result, percent / 100.0)));
  }
  table.push_back({"supported up to strain", fmt::format("{:.2f}", result.supported_strain), ""});
  return table;
}

Chart flow_chart(const FlowResult& result, double last_strain, int colour) {
  using enum Series::Style;
  Series supported{.label = result.method, .colour = colour};
  Series beyond{.label = "extrapolated", .style = dashed, .colour = colour};
  Series interval{.label = "90 % interval", .style = band, .colour = colour};
  const auto add = [&](Series& series, double strain) {
    series.x.push_back(strain);
    series.y.push_back(result.curve.stress_mpa(strain));
  };
  for (const double strain : result.curve.plastic_strain) {
    if (strain > last_strain) {
      break;
    }
    if (strain > result.supported_strain && beyond.x.empty()) {
      add(supported, result.supported_strain);
      add(beyond, result.supported_strain);
    }
    add(beyond.x.empty() ? supported : beyond, strain);
    if (const Estimate stress = stress_at(result, strain); stress.low && stress.high) {
      interval.x.push_back(strain);
      interval.y.push_back(*stress.low);
      interval.y_high.push_back(*stress.high);
    }
  }
  Chart chart{.title = fmt::format("Flow curve up to a strain of {:g}", last_strain),
              .x_label = "true plastic strain",
              .y_label = "true stress [MPa]",
              .series = {supported, beyond, interval}};
  std::erase_if(chart.series, [](const Series& series) { return series.x.empty(); });
  return chart;
}

}  // namespace sheetlab::report
