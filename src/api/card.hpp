#pragma once

#include "api/outcome.hpp"
#include "api/sheet_request.hpp"

namespace sheetlab::api {

struct CardRequest {
  CommonOptions common;        ///< The output is the card's file.
  std::filesystem::path flow;  ///< A flow curve, or a weld result.
  std::filesystem::path limits;
  std::string solver;
  std::string units = "mm-t-s";
  std::string limit_method = "recommended";
  std::string bound = "middle";  ///< Of the flow curve's interval: lower, middle or upper.
  std::string name = "SHEET";
  int lsdyna_model = 0;
  int id = 1;
  int curve_id = 0;  ///< Of the first curve; 0 takes 100 times the material's id, plus 1.
  SheetRequest sheet;
  std::optional<double> density_kg_per_m3;
  std::optional<double> modulus_gpa;
  std::optional<double> poisson;
  std::vector<double> rate;  ///< Cowper and Symonds' C per second and p, or empty.
};

/// The result holds the card's text too.
[[nodiscard]] Outcome card(const CardRequest& request);

}  // namespace sheetlab::api
