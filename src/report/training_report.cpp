#include "report/training_report.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/figures.hpp"

namespace sheetlab::report {
namespace {

constexpr std::array parameter_names{"sigma0", "r0", "r_inf", "b"};

Json runs_json(const indentation::RunCounts& runs) {
  return {{"converged", runs.converged}, {"buried", runs.buried}, {"failed", runs.failed}};
}

std::string runs_line(const char* what, const indentation::RunCounts& runs) {
  return fmt::format("{}: {} runs converged, {} buried the ball, {} failed. Errors on unseen runs:\n", what,
                     runs.converged, runs.buried, runs.failed);
}

}  // namespace

Json errors_json(const std::map<std::string, indentation::NetworkErrors>& errors) {
  Json json;
  for (const auto& [kind, found] : errors) {
    for (std::size_t k = 0; k < parameter_names.size(); ++k) {
      json[kind][parameter_names[k]] = {{"mean_error_percent", 100.0 * found.mean_share[k]},
                                        {"slope", found.slope[k]},
                                        {"correlation", found.correlation[k]}};
    }
    json[kind]["stress_error_percent"] = 100.0 * found.stress_share;
  }
  return json;
}

TextTable errors_table(const std::map<std::string, indentation::NetworkErrors>& errors) {
  TextTable table{{"network", "quantity", "mean error [%]", "slope", "correlation"}};
  for (const auto& [kind, found] : errors) {
    for (std::size_t k = 0; k < parameter_names.size(); ++k) {
      table.push_back({kind, parameter_names[k], fmt::format("{:.1f}", 100.0 * found.mean_share[k]),
                       fmt::format("{:.3f}", found.slope[k]), fmt::format("{:.3f}", found.correlation[k])});
    }
    table.push_back({kind, "stress, 2 to 20 %", fmt::format("{:.2f}", 100.0 * found.stress_share)});
  }
  return table;
}

Json training_json(const indentation::PaperTraining& training) {
  return {{"runs", runs_json(training.runs)}, {"errors", errors_json(training.errors)}};
}

Json training_json(const indentation::SurrogateTraining& training) {
  return {{"runs", runs_json(training.runs)}, {"errors", figures_json(training.errors)}};
}

std::string training_summary(const indentation::PaperTraining& training) {
  return runs_line("The paper's networks", training.runs) + to_text(errors_table(training.errors));
}

std::string training_summary(const indentation::SurrogateTraining& training) {
  return runs_line("The surrogate", training.runs) + to_text(figures_table("root mean square", training.errors));
}

}  // namespace sheetlab::report
