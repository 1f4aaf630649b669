#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/outcome.hpp"

namespace sheetlab::api {

struct FlcRequest {
  CommonOptions common;
  std::filesystem::path campaign;    ///< A folder, or a table of point histories.
  std::filesystem::path notes;       ///< Empty takes the folder's campaign.toml, if there is one.
  std::vector<std::string> methods;  ///< Empty runs all.
  std::filesystem::path model;       ///< Empty takes the shipped one.
  std::string strain_measure;
  std::optional<double> thickness_mm;
};

[[nodiscard]] Outcome flc(const FlcRequest& request);

}  // namespace sheetlab::api
