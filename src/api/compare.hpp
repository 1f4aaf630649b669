#pragma once

#include "api/outcome.hpp"

namespace sheetlab::api {

struct CompareRequest {
  CommonOptions common;
  std::vector<std::filesystem::path> files;  ///< Flow curves, weld results and forming limit curves, in any mix.
  std::vector<std::string> labels;           ///< One for each file; empty takes their names.
  std::string limit_method = "recommended";
};

[[nodiscard]] Outcome compare(const CompareRequest& request);

}  // namespace sheetlab::api
