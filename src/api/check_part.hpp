#pragma once

#include "api/outcome.hpp"

namespace sheetlab::api {

struct CheckRequest {
  CommonOptions common;
  std::filesystem::path limits;
  std::filesystem::path strains;
  std::string limit_method = "recommended";
  std::string strain_measure;
  double margin_percent = 10.0;  ///< Of the limit: what a point must keep to count as safe.
};

[[nodiscard]] Outcome check_part(const CheckRequest& request);

}  // namespace sheetlab::api
