#include "forming/cross_validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/errors.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t frames_early = 3;

MethodScore score_of(const Example& example, const Finding& finding) {
  const auto onset = first_lasting(example.true_rate_ratios, onset_rate_ratio);
  MethodScore score{.specimens = 1, .with_truth = static_cast<int>(onset.has_value())};
  if (!finding.limit) {
    return score;
  }
  score.limits = 1;
  score.major = finding.limit->major;
  if (onset) {
    const auto& [specimen, frames] = std::tie(example.specimen, example.specimen.sequence.frames);
    const std::size_t localized =
        first_lasting(example.true_rate_ratios, localized_rate_ratio).value_or(specimen.last_frame());
    score.compared = 1;
    score.in_window = static_cast<int>(finding.limit->stage >= frames[*onset - std::min(*onset, frames_early)].stage &&
                                       finding.limit->stage <= frames[localized].stage);
    score.major_bias =
        score.major - strain_at(specimen.sequence, example.true_neck.value_or(specimen.neck), *onset).major;
    score.major_error = std::abs(score.major_bias);
  }
  return score;
}

}  // namespace

std::vector<Fold> folds_of(std::span<const Example> examples, const std::string& kind) {
  if (kind == "overfit") {
    return {{"all, as trained on", [](const Example& /*example*/) { return true; }, true}};
  }
  if (kind != "material" && kind != "sequence") {
    throw InputError({.problem = fmt::format("there is no cross-validation by '{}'", kind),
                      .cure = "take material, sequence or overfit"});
  }
  const auto key_of = [by_material = kind == "material"](const Example& example) {
    return by_material ? example.campaign : fmt::format("repeat {}", example.repeat);
  };
  std::set<std::string> keys;
  std::ranges::transform(examples, std::inserter(keys, keys.end()), key_of);
  std::vector<Fold> folds;
  for (const std::string& key : keys) {
    folds.push_back({key, [=](const Example& example) { return key_of(example) == key; }});
    if (std::ssize(examples) - std::ranges::count_if(examples, folds.back().is_tested) < 2) {
      throw InputError({.problem = fmt::format("without {}, too little is left to train on", key),
                        .cure = kind == "material" ? "give one folder a material, and at least two" : "add repeats"});
    }
  }
  return folds;
}

void MethodScore::add(const MethodScore& other) {
  for (const auto count : {&MethodScore::specimens, &MethodScore::limits, &MethodScore::with_truth,
                           &MethodScore::compared, &MethodScore::in_window}) {
    this->*count += other.*count;
  }
  for (const auto sum : {&MethodScore::major, &MethodScore::major_error, &MethodScore::major_bias}) {
    this->*sum += other.*sum;
  }
}

std::vector<MethodScore> score_methods(std::span<const Example> examples, const MethodContext& context) {
  std::map<std::pair<std::string, std::string>, std::vector<const Example*>> geometries;
  for (const Example& example : examples) {
    geometries[{example.campaign, example.geometry}].push_back(&example);
  }
  std::vector<MethodScore> scores;
  for (const NeckingMethod& method : necking_methods()) {
    scores.push_back({method.name});
  }
  for (const auto& [key, members] : geometries) {
    std::vector<Specimen> repeats(members.size());
    std::ranges::transform(members, repeats.begin(), &Example::specimen);
    for (std::size_t method = 0; method < scores.size(); ++method) {
      const std::vector<Finding> findings = necking_methods()[method].find(repeats, context);
      for (std::size_t i = 0; i < members.size(); ++i) {
        scores[method].add(score_of(*members[i], findings[i]));
      }
    }
  }
  return scores;
}

}  // namespace sheetlab::forming
