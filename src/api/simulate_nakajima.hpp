#pragma once

#include <string>
#include <vector>

#include "api/outcome.hpp"
#include "fem/membrane/nakajima.hpp"
#include "forming/simulation/virtual_dic.hpp"

namespace sheetlab::api {

struct SimulateNakajimaRequest {
  CommonOptions common;
  /// One of these four gives the flow curve.
  std::vector<double> voce;
  std::vector<double> swift;
  std::filesystem::path flow_curve;
  std::optional<material::Tabulated> table;

  std::string yield_function;  ///< Empty takes hill48, which is von Mises unless r-values are given.
  std::vector<double> r_values{1.0, 1.0, 1.0};
  int barlat_exponent = 6;
  double modulus_gpa = 210.0;
  double rate_sensitivity = 0.005;
  fem::membrane::NakajimaTest test;
  forming::DicOptions dic;
};

/// Writes the stage files of one specimen, and result.json with the true onset.
[[nodiscard]] Outcome simulate_nakajima(const SimulateNakajimaRequest& request);

}  // namespace sheetlab::api
