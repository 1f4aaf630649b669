#pragma once

#include <string>

#include "api/rig_request.hpp"

namespace sheetlab::api {

struct TrainIndentRequest {
  CommonOptions common;
  RigRequest rig;
  std::string method;  ///< "paper" or "bayes"; empty trains for both.
  int runs = 2000;
  int extra_tests = 0;
  bool clean = false;
  bool general = false;  ///< A surrogate for every rig with this tip shape.
  bool keep_runs = false;
  /// Either of these trains the paper's image networks, and nothing else.
  std::filesystem::path labels;
  int images = 0;    ///< How many materials to render.
  int clusters = 5;  ///< 0 takes the number with the best silhouette.
};

[[nodiscard]] Outcome train_indent(const TrainIndentRequest& request);

}  // namespace sheetlab::api
