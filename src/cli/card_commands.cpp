#include "api/card.hpp"
#include "api/check_part.hpp"
#include "api/compare.hpp"
#include "api/predict_flc.hpp"
#include "cli/command_line.hpp"

namespace sheetlab::cli {
namespace {

void add_sheet_options(CLI::App& options, api::SheetRequest& sheet) {
  options.add_option("--metal", sheet.metal, "steel or aluminium (default: from the flow curve's modulus)");
  options.add_option("--r-values", sheet.r_values, "R0 R45 R90")->expected(3)->allow_extra_args(false);
  options.add_option("--barlat-exponent", sheet.barlat_exponent, "Default: 6 for steel, 8 for aluminium");
}

void add_limit_option(CLI::App& options, std::string& method) {
  options.add_option("--limit", method, "Which curve of an FLC result: a method's name")->capture_default_str();
}

void add_predict_flc(CommandLine& line) {
  auto [options, request] = line.add("predict-flc", "Predict a forming limit curve from a flow curve", api::predict_flc,
                                     "Folder for result.json, curve.csv and report.html");
  options.add_option("FLOW", request.flow, "A result of indent or tensile, or a table")->required();
  options.add_option("--thickness", request.thickness_mm, "Sheet thickness [mm]")->required();
  options.add_option("--method", request.method, "mk, keeler or abspoel")->capture_default_str();
  add_sheet_options(options, request.sheet);
  options.option_defaults()->group("For mk");
  options.add_option("--yield-function", request.yield_function, "mises, hill48 or barlat89 (default)");
  options.add_option("--imperfection", request.imperfection,
                     "f0, the groove's thickness over the sheet's (default: 0.996)");
  options.add_option("--plane-strain-limit", request.plane_strain_limit,
                     "Calibrate f0 on this measured true major strain");
  options.add_option("--calibrate-on", request.calibrate_on, "Calibrate f0 on this measured FLC");
  options.add_option("--rate-sensitivity", request.rate_sensitivity, "m, the exponent of the strain rate (default: 0)");
  options.add_flag("--along-rolling", request.along_rolling,
                   "The major strain lies along the rolling direction, not across");
  options.option_defaults()->group("For abspoel");
  options.add_option("--a80", request.a80_percent, "The measured total elongation over 80 mm [%]");
  options.add_option("--least-a80", request.least_a80_percent, "Its least value over the test directions [%]");
}

void add_card(CommandLine& line) {
  auto [options, request] =
      line.add("card", "Write a solver's material card", api::card, "The card's file (default: print it)");
  options.add_option("FLOW", request.flow, "A flow curve, or a weld result for one material a zone")->required();
  options.add_option("FLC", request.limits, "A forming limit curve, measured or predicted");
  options.add_option("--solver", request.solver, "lsdyna, abaqus, calculix or radioss")->required();
  options.add_option("--units", request.units, "mm-t-s, mm-kg-ms or si")->capture_default_str();
  add_limit_option(options, request.limit_method);
  options.add_option("--bound", request.bound, "The lower, middle or upper flow curve of the interval")
      ->capture_default_str();
  options.add_option("--mat", request.lsdyna_model, "LS-DYNA's model: 24, 36 or 37 (default: the simplest that fits)");
  options.add_option("--name", request.name, "The material's name")->capture_default_str();
  options.add_option("--id", request.id, "The first material's id")->capture_default_str();
  options.add_option("--curve-id", request.curve_id, "The first curve's id (default: 100 x id + 1)");
  add_sheet_options(options, request.sheet);
  options.add_option("--density", request.density_kg_per_m3, "[kg/m3], whatever --units says");
  options.add_option("--modulus", request.modulus_gpa, "Young's modulus [GPa]");
  options.add_option("--poisson", request.poisson, "Poisson's ratio");
  options.add_option("--rate", request.rate, "Cowper-Symonds C [1/s] and P (default: quasi-static)")
      ->expected(2)
      ->allow_extra_args(false);
}

void add_check(CommandLine& line) {
  auto [options, request] = line.add("check", "The safety margin of a part's strains against a forming limit curve",
                                     api::check_part, "Folder for result.json, margins.csv and report.html");
  options.add_option("FLC", request.limits, "A result of flc or predict-flc, or a table")->required();
  options.add_option("STRAINS", request.strains, "A DIC stage, or a table of major and minor strain")->required();
  add_limit_option(options, request.limit_method);
  options.add_option("--margin", request.margin_percent, "What a safe point keeps, in % of the limit")
      ->capture_default_str();
  options.add_option("--strain-measure", request.strain_measure,
                     "log, engineering or green, where the file does not say");
}

void add_compare(CommandLine& line) {
  auto [options, request] = line.add("compare", "Set flow curves or forming limit curves side by side", api::compare,
                                     "Folder for result.json and report.html");
  options.add_option("FILE", request.files, "Results or tables, in any mix")->required();
  options.add_option("--label", request.labels, "A name for each file, in their order")->allow_extra_args(false);
  add_limit_option(options, request.limit_method);
}

}  // namespace

void add_card_commands(CommandLine& line) {
  add_predict_flc(line);
  add_card(line);
  add_check(line);
  add_compare(line);
}

}  // namespace sheetlab::cli
