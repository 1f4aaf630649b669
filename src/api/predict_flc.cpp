#include "api/predict_flc.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "core/strings.hpp"
#include "io/limit_curve_file.hpp"
#include "report/prediction_report.hpp"

namespace sheetlab::api {
namespace {

void check_options(const PredictFlcRequest& request) {
  const auto reject = [](bool holds, std::string problem, std::string cure) {
    if (holds) {
      throw InputError({.problem = std::move(problem), .cure = std::move(cure)});
    }
  };
  require_range("the thickness in mm", request.thickness_mm, 1e-3, 1e3);
  require_range("the plane-strain limit", request.plane_strain_limit.value_or(0.2), 0.01, 1.0);
  reject(!is_one_of(request.method, "mk keeler abspoel"), "there is no method '" + request.method + "'",
         "take mk, keeler or abspoel");
  const auto settings =
      std::ranges::count(std::array{request.imperfection.has_value(), request.plane_strain_limit.has_value(),
                                    !request.calibrate_on.empty()},
                         true);
  reject(settings > 1, "the imperfection is set twice",
         "keep one of --imperfection, --plane-strain-limit and --calibrate-on");
  reject(request.method != "mk" && (settings > 0 || request.rate_sensitivity != 0.0 || !request.yield_function.empty()),
         "only mk has an imperfection, a rate sensitivity or a yield function", "leave them out, or use --method mk");
  reject(request.method != "abspoel" && request.a80_percent, "only Abspoel's rule uses A80", "add --method abspoel");
}

forming::PredictionOptions options_of(const PredictFlcRequest& request, const io::StoredFlow& stored, Inputs& inputs,
                                      std::vector<std::string>& warnings) {
  const bool ignores_r =
      request.sheet.r_values.empty() && (request.yield_function == "mises" || request.method == "keeler");
  forming::PredictionOptions options{.thickness_mm = request.thickness_mm,
                                     .metal = request.sheet.metal_of(stored),
                                     .r_values = ignores_r ? std::nullopt : request.sheet.r_values_of(stored, warnings),
                                     .barlat_exponent = request.sheet.barlat_exponent,
                                     .imperfection = request.imperfection,
                                     .rate_sensitivity = request.rate_sensitivity,
                                     .is_along_rolling = request.along_rolling,
                                     .a80_percent = request.a80_percent,
                                     .least_a80_percent = request.least_a80_percent};
  options.yield_function = request.yield_function.empty() ? options.yield_function : request.yield_function;
  if (request.plane_strain_limit) {
    options.measured.add(0.0, *request.plane_strain_limit);
  }
  if (!request.calibrate_on.empty()) {
    const measurement::LimitCurve measured = io::read_limit_curve(inputs.read(request.calibrate_on));
    require_range("the number of measured limits", static_cast<double>(measured.major.size()), 1.0, 200.0);
    options.measured = measured;
  }
  return options;
}

std::string statement(const forming::Prediction& prediction, const io::StoredFlow& stored) {
  const auto [least, most] = std::ranges::minmax(prediction.extrapolated_share);
  return "this curve is a prediction, not a measurement; " +
         (!stored.states_support ? "the file does not say how far its flow curve was measured"
          : most == 0.0          ? "it uses no strain beyond what was measured"
                        : fmt::format("{:.0f} to {:.0f} % of the strain that it rests on lies beyond the {:.2f} up "
                                      "to which the flow curve was measured",
                                      100.0 * least, 100.0 * most, stored.flow.supported_strain));
}

}  // namespace

Outcome predict_flc(const PredictFlcRequest& request) {
  check_options(request);
  Inputs inputs;
  std::vector<std::string> warnings;
  const io::StoredFlow stored = io::read_flow(inputs.read(request.flow));
  const forming::PredictionOptions options = options_of(request, stored, inputs, warnings);
  const auto predict = request.method == "mk"       ? forming::predict_marciniak
                       : request.method == "keeler" ? forming::predict_keeler
                                                    : forming::predict_abspoel;
  forming::Prediction prediction = predict(stored.flow, options);
  prediction.curve.method = request.method;
  prediction.curve.is_prediction = true;
  prediction.curve.thickness_mm = request.thickness_mm;
  warnings.insert(warnings.begin(), statement(prediction, stored));
  prediction.warnings.insert(prediction.warnings.begin(), warnings.begin(), warnings.end());

  Json result = report::prediction_json(prediction, stored.flow);
  const auto& r = options.r_values;
  result["options"] = {{"method", request.method},
                       {"metal", options.metal ? Json(options.metal->name) : Json()},
                       {"r_values", r ? Json{r->r0, r->r45, r->r90} : Json()},
                       {"yield_function", request.method == "mk" ? Json(options.yield_function) : Json()},
                       {"along_rolling", request.along_rolling},
                       {"plane_strain_limit", request.plane_strain_limit ? Json(*request.plane_strain_limit) : Json()}};
  const auto files = [&] {
    return std::vector<io::File>{{"curve.csv", report::prediction_csv(prediction)},
                                 {"report.html", report::prediction_html(prediction, stored.flow, options.measured)}};
  };
  return deliver(std::move(result), report::prediction_summary(prediction) + warning_lines(prediction.warnings), files,
                 request.common, inputs);
}

}  // namespace sheetlab::api
