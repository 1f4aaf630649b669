#pragma once

#include "forming/cross_validation.hpp"
#include "io/json.hpp"

namespace sheetlab::report {

/// By fold: its name, and a score for each method.
using FoldScores = std::vector<std::pair<std::string, std::vector<forming::MethodScore>>>;

/// A list with a record for each fold and method, and for each method over all folds.
[[nodiscard]] Json folds_json(const FoldScores& folds);

/// The learned method by fold, and every method over all folds. Empty without folds.
[[nodiscard]] std::string folds_text(const FoldScores& folds);

}  // namespace sheetlab::report
