#include "report/training_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/series.hpp"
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

/// Each held-out image's error in per cent: for the four parameters, then for the stress from 2 to 20 % strain.
std::vector<std::pair<std::string, std::vector<double>>> held_out_errors(const indentation::ImageTraining& training) {
  using material::Voce;
  constexpr std::array members{&Voce::sigma0_mpa, &Voce::r0_mpa, &Voce::r_inf_mpa, &Voce::b};
  std::vector<std::pair<std::string, std::vector<double>>> errors;
  for (std::size_t k = 0; k <= members.size(); ++k) {
    std::vector<double> percent;
    for (const auto& [source, truth, found] : training.held_out) {
      if (k == members.size()) {
        percent.push_back(100.0 * indentation::stress_error(found, truth));
      } else if (truth.*members[k] > 0.0) {
        percent.push_back(100.0 * std::abs(found.*members[k] / truth.*members[k] - 1.0));
      }
    }
    if (!percent.empty()) {
      errors.emplace_back(k == members.size() ? "stress" : parameter_names[k], percent);
    }
  }
  return errors;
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

Json training_json(const indentation::ImageTraining& training) {
  const indentation::ImageNetwork& net = training.network;
  Json json{{"images", net.images},
            {"materials", training.materials},
            {"rendered", net.is_rendered},
            {"field_of_view_um", net.frame.width_um},
            {"clusters", net.clusters},
            {"mann_whitney_p", training.neighbour_p_values},
            {"validation", training.validation}};
  for (const auto& [clusters, silhouette] : training.silhouettes) {
    json["silhouettes"][std::to_string(clusters)] = silhouette;
  }
  for (const auto& [name, percent] : held_out_errors(training)) {
    json["errors"][name] = {{"mean_error_percent", mean(percent)},
                            {"least_error_percent", std::ranges::min(percent)},
                            {"greatest_error_percent", std::ranges::max(percent)}};
  }
  for (std::size_t i = 0; !net.is_rendered && i < training.held_out.size(); ++i) {
    const auto& [source, truth, found] = training.held_out[i];
    json["held_out"].push_back({{"file", source},
                                {"sigma0_mpa", truth.sigma0_mpa},
                                {"found_sigma0_mpa", found.sigma0_mpa},
                                {"stress_error_percent", 100.0 * indentation::stress_error(found, truth)}});
  }
  return json;
}

std::string training_summary(const std::string& kind, const indentation::ImageTraining& training) {
  const indentation::ImageNetwork& net = training.network;
  std::string silhouettes;
  for (const auto& [clusters, silhouette] : training.silhouettes) {
    silhouettes += fmt::format("  {}: {:.2f}", clusters, silhouette);
  }
  TextTable table{{"error [%]", "mean", "least", "greatest"}};
  for (const auto& [name, percent] : held_out_errors(training)) {
    table.push_back({name == "stress" ? "stress, 2 to 20 %" : name, fmt::format("{:.1f}", mean(percent)),
                     fmt::format("{:.1f}", std::ranges::min(percent)),
                     fmt::format("{:.1f}", std::ranges::max(percent))});
  }
  return fmt::format(
      "The {} network: {} {} images of {} materials, {:.0f} um wide, in {} clusters\nSilhouette by clusters:{}\n"
      "Mann-Whitney p of each cluster against the next: {:.2g}\nWith {}:\n{}\n",
      kind, net.images, net.is_rendered ? "rendered" : "labelled", training.materials, net.frame.width_um, net.clusters,
      silhouettes, fmt::join(training.neighbour_p_values, ", "), training.validation, to_text(table));
}

}  // namespace sheetlab::report
