#pragma once

#include <functional>
#include <string>

#include "api/outcome.hpp"

namespace sheetlab::api {

struct WatchRequest {
  CommonOptions common;
  std::filesystem::path folder;
  std::filesystem::path model;  ///< Empty takes the shipped one.
  std::string strain_measure;
  double idle_timeout_s = 60.0;
  std::string on_necking;  ///< A shell command, started once at the first necking stage.

  std::function<void(const std::string& json_line)> on_stage;
  std::function<void(const std::string& text)> on_warning;
};

/// Returns at the crack, or when the folder has been idle. The result lists all stages.
[[nodiscard]] Outcome watch(const WatchRequest& request);

}  // namespace sheetlab::api
