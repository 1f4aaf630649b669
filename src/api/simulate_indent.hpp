#pragma once

#include <vector>

#include "api/rig_request.hpp"

namespace sheetlab::api {

struct SimulateIndentRequest {
  CommonOptions common;
  RigRequest rig;
  std::vector<double> voce;  ///< sigma0, r0, r_inf and b; or empty, with `flow_curve`.
  std::filesystem::path flow_curve;
  int refinement = 1;
  bool lab = false;     ///< Also writes the curve and a full trace with a lab's errors.
  bool images = false;  ///< Also writes a height map, a false-colour image and a photo.
};

[[nodiscard]] Outcome simulate_indent(const SimulateIndentRequest& request);

}  // namespace sheetlab::api
