#pragma once

#include "api/outcome.hpp"
#include "api/sheet_request.hpp"

namespace sheetlab::api {

struct PredictFlcRequest {
  CommonOptions common;
  std::filesystem::path flow;
  double thickness_mm = 0.0;
  std::string method = "mk";
  SheetRequest sheet;

  std::string yield_function;  ///< Empty takes barlat89.
  std::optional<double> imperfection;
  std::filesystem::path calibrate_on;  ///< A measured forming limit curve.
  std::optional<double> plane_strain_limit;
  double rate_sensitivity = 0.0;
  bool along_rolling = false;

  std::optional<double> a80_percent;
  std::optional<double> least_a80_percent;
};

[[nodiscard]] Outcome predict_flc(const PredictFlcRequest& request);

}  // namespace sheetlab::api
