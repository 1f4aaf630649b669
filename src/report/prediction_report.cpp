#include "report/prediction_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "io/csv_writer.hpp"
#include "report/figures.hpp"
#include "report/flow_result.hpp"
#include "report/limit_chart.hpp"

namespace sheetlab::report {
using forming::Prediction;
namespace {

Json points_json(const measurement::StrainPoints& points) { return {{"minor", points.minor}, {"major", points.major}}; }

TextTable curve_table(const Prediction& prediction) {
  const measurement::LimitCurve& curve = prediction.curve;
  TextTable table{{"predicted minor", "major", "band of the major on this path", "share past the measured strains"}};
  for (std::size_t i = 0; i < curve.minor.size(); ++i) {
    table.push_back(
        {fmt::format("{:+.3f}", curve.minor[i]), fmt::format("{:.3f}", curve.major[i]),
         curve.low.major.empty() ? "-" : fmt::format("{:.3f} to {:.3f}", curve.low.major[i], curve.high.major[i]),
         fmt::format("{:.0f} %", 100.0 * prediction.extrapolated_share[i])});
  }
  return table;
}

}  // namespace

Json prediction_json(const Prediction& prediction, const measurement::FlowResult& flow) {
  const measurement::LimitCurve& curve = prediction.curve;
  Json json = points_json(curve);
  json["method"] = std::vector(curve.minor.size(), curve.method);
  json["extrapolated_share"] = prediction.extrapolated_share;
  json["band"] =
      curve.low.major.empty() ? Json() : Json{{"low", points_json(curve.low)}, {"high", points_json(curve.high)}};
  Json facts{{"method", curve.method},
             {"plane_strain_limit", curve.major_at(0.0)},
             {"supported_strain", flow.supported_strain}};
  facts.update(figures_json(prediction.figures));
  return {{"schema", "sheetlab.flc/1"},
          {"thickness_mm", curve.thickness_mm.value_or(0.0)},
          {"prediction", facts},
          {"specimens", Json::array()},
          {"curves", {{curve.method, json}}},
          {"recommended", json},
          {"warnings", prediction.warnings}};
}

std::string prediction_csv(const Prediction& prediction) {
  const measurement::LimitCurve& curve = prediction.curve;
  return io::to_csv({{"minor strain [log]", curve.minor},
                     {"major strain [log]", curve.major},
                     {"low minor [log]", curve.low.minor},
                     {"low major [log]", curve.low.major},
                     {"high minor [log]", curve.high.minor},
                     {"high major [log]", curve.high.major},
                     {"extrapolated share", prediction.extrapolated_share}});
}

std::string prediction_summary(const Prediction& prediction) {
  return to_text(curve_table(prediction)) + "\n" + to_text(figures_table(prediction.curve.method, prediction.figures));
}

std::string prediction_html(const Prediction& prediction, const measurement::FlowResult& flow,
                            const measurement::StrainPoints& measured) {
  Page page("Predicted forming limit curve");
  Chart diagram = forming_limit_diagram();
  add_limit_curve(
      diagram, prediction.curve,
      fmt::format("predicted by {} for {:g} mm", prediction.curve.method, prediction.curve.thickness_mm.value_or(0.0)),
      0);
  if (!measured.major.empty()) {
    diagram.series.push_back({"calibrated on", Series::Style::points, 1, measured.minor, measured.major});
  }
  page.add_chart(diagram);
  page.add_warnings(prediction.warnings);
  page.add_table(curve_table(prediction));
  page.add_heading("What it rests on");
  page.add_table(figures_table(prediction.curve.method, prediction.figures));
  page.add_chart(flow_chart(flow, 1.0));
  return page.html();
}

}  // namespace sheetlab::report
