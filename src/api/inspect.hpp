#pragma once

#include <filesystem>

#include "api/outcome.hpp"
#include "io/curve_file.hpp"
#include "io/height_map_file.hpp"

namespace sheetlab::api {

struct InspectRequest {
  CommonOptions common;
  std::filesystem::path file;
  io::CurveColumns curve;  ///< Naming a column makes the file a curve.
  io::HeightMapOptions map;
};

/// What kind of file it is, and what sheetlab reads from it.
[[nodiscard]] Outcome inspect(const InspectRequest& request);

}  // namespace sheetlab::api
