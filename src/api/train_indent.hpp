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
};

[[nodiscard]] Outcome train_indent(const TrainIndentRequest& request);

}  // namespace sheetlab::api
