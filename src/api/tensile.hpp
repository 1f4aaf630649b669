#pragma once

#include <filesystem>
#include <vector>

#include "api/outcome.hpp"
#include "io/tensile_file.hpp"

namespace sheetlab::api {

struct TensileRequest {
  CommonOptions common;
  std::vector<std::filesystem::path> files;  ///< Repeats on one material.
  io::TensileOptions options;
};

[[nodiscard]] Outcome evaluate_tensile(const TensileRequest& request);

}  // namespace sheetlab::api
