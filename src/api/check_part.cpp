#include "api/check_part.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "io/limit_curve_file.hpp"
#include "report/check_report.hpp"

namespace sheetlab::api {

Outcome check_part(const CheckRequest& request) {
  require_range("the margin in %", request.margin_percent, 0.0, 90.0);
  Inputs inputs;
  report::CheckReport report{
      .curve = io::read_whole_limit_curve(inputs.read(request.limits), request.limit_method),
      .strains = io::read_strain_table(inputs.read(request.strains), io::strain_measure_named(request.strain_measure)),
      .wanted_share = request.margin_percent / 100.0};
  const measurement::LimitCurve& curve = report.curve;
  report.check = forming::check_part(curve, report.strains, report.wanted_share);
  if (curve.is_prediction) {
    report.warnings.emplace_back("the curve is a prediction, not a measurement");
  }
  if (report.strains.empty_rows > 0) {
    report.warnings.push_back(fmt::format(
        "the verdict leaves out rows with no strain ({}); a solver writes such rows for elements that have failed",
        report.strains.empty_rows));
  }
  const double worst_minor = report.strains.minor[report.check.worst.front()];
  if (report.check.beyond_ends > 0 || worst_minor < curve.minor.front() || worst_minor > curve.minor.back()) {
    report.warnings.push_back(
        fmt::format("critical points lie outside the curve's minor strains of {:.2f} to {:.2f}, where it is extended "
                    "on the low side",
                    curve.minor.front(), curve.minor.back()));
  }
  Json result = report::check_json(report);
  result["options"] = {{"limit", request.limit_method},
                       {"margin_percent", request.margin_percent},
                       {"strain_measure", request.strain_measure}};
  const auto files = [&] {
    return std::vector<io::File>{{"margins.csv", report::check_csv(report)},
                                 {"report.html", report::check_html(report)}};
  };
  return deliver(std::move(result), report::check_summary(report) + warning_lines(report.warnings), files,
                 request.common, inputs);
}

}  // namespace sheetlab::api
