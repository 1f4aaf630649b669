#pragma once

#include "api/rig_request.hpp"

namespace sheetlab::api {

struct SimulateWeldRequest {
  CommonOptions common;
  RigRequest rig;
  std::string weld = "laser";  ///< Or "spot".
  double scatter_percent = 2.5;
};

/// Writes traverse.csv, the curves that it names, and truth.csv.
[[nodiscard]] Outcome simulate_weld(const SimulateWeldRequest& request);

}  // namespace sheetlab::api
