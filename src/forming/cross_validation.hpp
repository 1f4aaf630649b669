#pragma once

#include <string>
#include <vector>

#include "forming/necking_method.hpp"
#include "forming/siamese/examples.hpp"

/// The experiments of Jaremenko et al. (2019): what a model makes of specimens that it has not, or has, seen.
namespace sheetlab::forming {

struct Fold {
  std::string name;
  std::function<bool(const Example&)> is_tested;
  bool trains_on_all = false;
};

/// "material" leaves one campaign out at a time, "sequence" one repeat of every geometry, and "overfit" nothing.
/// Throws InputError for another word, or if there is nothing to leave out.
[[nodiscard]] std::vector<Fold> folds_of(std::span<const Example> examples, const std::string& kind);

/// Sums over specimens.
struct MethodScore {
  std::string method;
  int specimens = 0;
  int limits = 0;
  double major = 0.0;
  int with_truth = 0;  ///< Specimens whose onset is known.
  int compared = 0;    ///< Those of them that got a limit.
  int in_window = 0;   ///< From 3 frames before the onset to the localized frame.
  double major_error = 0.0;
  double major_bias = 0.0;

  void add(const MethodScore& other);
};

/// One score for each necking method.
[[nodiscard]] std::vector<MethodScore> score_methods(std::span<const Example> examples, const MethodContext& context);

}  // namespace sheetlab::forming
