#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/outcome.hpp"

namespace sheetlab::api {

struct TrainFlcRequest {
  CommonOptions common;  ///< The output is the model file.
  std::vector<std::filesystem::path> campaigns;
  std::string trunk = "compact";
  std::filesystem::path weights;  ///< ImageNet weights, for vgg16.
  std::string strain_measure;
  std::filesystem::path labels;  ///< The user's phases of frames.
  std::string cross_validate;    ///< material, sequence, overfit, or empty.
  int epochs = 24;
  std::optional<int> steps_per_epoch;  ///< The default depends on the trunk, as does the next.
  std::optional<double> learning_rate;
  int patience = 12;
};

/// Keeps MODEL.checkpoint while it runs. The same call goes on from there, and gives the same model.
[[nodiscard]] Outcome train_flc(const TrainFlcRequest& request);

}  // namespace sheetlab::api
