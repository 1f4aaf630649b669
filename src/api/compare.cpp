#include "api/compare.hpp"

#include <nlohmann/json.hpp>

#include "core/option_range.hpp"
#include "io/json_file.hpp"
#include "io/limit_curve_file.hpp"
#include "report/comparison.hpp"

namespace sheetlab::api {
namespace {

/// Every command calls its result the same, so then the folder tells more.
std::string label_of(const std::filesystem::path& path) {
  const bool is_anonymous = path.stem() == "result" || path.stem() == "flow-curve" || path.stem() == "curve";
  return is_anonymous ? std::filesystem::absolute(path).lexically_normal().parent_path().filename() : path.stem();
}

}  // namespace

Outcome compare(const CompareRequest& request) {
  require_range("the number of files", static_cast<double>(request.files.size()), 1.0, 100.0);
  if (!request.labels.empty() && request.labels.size() != request.files.size()) {
    throw InputError({.problem = "there are not as many labels as files", .cure = "give one --label for each file"});
  }
  Inputs inputs;
  report::Comparison comparison;
  for (std::size_t k = 0; k < request.files.size(); ++k) {
    const io::File file = inputs.read(request.files[k]);
    const std::string label = request.labels.empty() ? label_of(file.path) : request.labels[k];
    if (io::is_json(file) ? io::schema_of(file) == "sheetlab.flc/1" : !io::has_flow_curve(file)) {
      comparison.limits.emplace_back(label, io::read_limit_curve(file, request.limit_method));
      continue;
    }
    for (io::StoredFlow& stored : io::read_flows(file, &comparison.warnings)) {
      stored.name = stored.name.empty() ? label : label + ": " + stored.name;
      comparison.flows.push_back(std::move(stored));
    }
  }
  Json result = report::comparison_json(comparison);
  result["options"] = {{"limit", request.limit_method}};
  const auto files = [&] { return std::vector<io::File>{{"report.html", report::comparison_html(comparison)}}; };
  return deliver(std::move(result), report::comparison_summary(comparison) + warning_lines(comparison.warnings), files,
                 request.common, inputs);
}

}  // namespace sheetlab::api
