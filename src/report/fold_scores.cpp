#include "report/fold_scores.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/page.hpp"

namespace sheetlab::report {
using forming::MethodScore;
namespace {

FoldScores with_total(FoldScores folds) {
  if (folds.size() > 1) {
    std::vector<MethodScore> total = folds.front().second;
    for (std::size_t fold = 1; fold < folds.size(); ++fold) {
      for (std::size_t method = 0; method < total.size(); ++method) {
        total[method].add(folds[fold].second[method]);
      }
    }
    folds.emplace_back("all folds", std::move(total));
  }
  return folds;
}

}  // namespace

Json folds_json(const FoldScores& folds) {
  const auto mean = [](double sum, int count) { return count > 0 ? Json(sum / count) : Json(); };
  Json records = Json::array();
  for (const auto& [name, scores] : with_total(folds)) {
    for (const MethodScore& score : scores) {
      records.push_back({{"tested_on", name},
                         {"method", score.method},
                         {"specimens", score.specimens},
                         {"limits", score.limits},
                         {"mean_major", mean(score.major, score.limits)},
                         {"known_onsets", score.with_truth},
                         {"in_window", score.in_window},
                         {"major_error", mean(score.major_error, score.compared)},
                         {"major_bias", mean(score.major_bias, score.compared)}});
    }
  }
  return records;
}

std::string folds_text(const FoldScores& folds) {
  const auto mean = [](double sum, int count) { return count > 0 ? fmt::format("{:.4f}", sum / count) : "-"; };
  TextTable table{{"tested on", "method", "limits", "mean major", "in the window", "major error", "bias"}};
  const FoldScores all = with_total(folds);
  for (const auto& fold : all) {
    for (const MethodScore& score : std::span(fold.second).first(&fold == &all.back() ? fold.second.size() : 1)) {
      table.push_back({fold.first, score.method, fmt::format("{} of {}", score.limits, score.specimens),
                       mean(score.major, score.limits), fmt::format("{} of {}", score.in_window, score.with_truth),
                       mean(score.major_error, score.compared), mean(score.major_bias, score.compared)});
    }
  }
  return folds.empty() ? "" : "\n" + to_text(table);
}

}  // namespace sheetlab::report
