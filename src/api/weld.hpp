#pragma once

#include "api/evidence_request.hpp"
#include "api/method_request.hpp"
#include "api/rig_request.hpp"

namespace sheetlab::api {

struct WeldRequest {
  CommonOptions common;
  RigRequest rig;
  MethodRequest method;
  ReadingOptions reading;
  std::vector<std::filesystem::path> files;  ///< One traverse table; with a pitch, the measurements in order.
  double pitch_mm = 0.0;
  std::vector<double> centre_mm;  ///< x, or x and y, of a point in the weld metal; empty if unknown.
};

[[nodiscard]] Outcome weld(const WeldRequest& request);

}  // namespace sheetlab::api
