#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/outcome.hpp"

namespace sheetlab::api {

struct FlcRequest {
  CommonOptions common;
  std::filesystem::path campaign;
  std::vector<std::string> methods;  ///< Empty runs all.
  std::filesystem::path model;       ///< Empty takes the shipped one.
  std::string strain_measure;
  std::optional<double> thickness_mm;
};

[[nodiscard]] Outcome flc(const FlcRequest& request);

}  // namespace sheetlab::api
