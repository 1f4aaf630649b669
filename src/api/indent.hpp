#pragma once

#include "api/evidence_request.hpp"
#include "api/method_request.hpp"
#include "api/rig_request.hpp"
#include "io/tensile_file.hpp"

namespace sheetlab::api {

/// A tensile export, or a flow curve as JSON or CSV.
struct ReferenceRequest {
  std::filesystem::path file;
  io::TensileOptions options;
};

struct IndentRequest {
  CommonOptions common;
  RigRequest rig;
  EvidenceRequest evidence;
  MethodRequest method;
  ReferenceRequest reference;  ///< To compare with; for `calibrate`, the block's known curve.
};

[[nodiscard]] Outcome indent(const IndentRequest& request);

/// Writes a rig file to the output.
[[nodiscard]] Outcome calibrate(const IndentRequest& request);

}  // namespace sheetlab::api
