#include "api/simulate_nakajima.hpp"
#include "cli/command_line.hpp"

namespace sheetlab::cli {
namespace {

void add_simulate_nakajima(CommandLine& line) {
  auto [options, request] = line.add("simulate nakajima", "Simulate one Nakajima specimen and its DIC export",
                                     api::simulate_nakajima, "Folder for the stage files and the true onset", true);
  options.add_option("--voce", request.voce, "Flow curve: SIGMA0 R0 R_INF [MPa] and B")->expected(4);
  options.add_option("--swift", request.swift, "Flow curve: K [MPa], E0 and N")->expected(3);
  options.add_option("--flow-curve", request.flow_curve, "Flow curve: a result JSON or a CSV table");
  options.add_option("--width", request.test.blank.width_mm, "Shaft width [mm]; 140 and more is the full disc")
      ->required();
  options.add_option("--thickness", request.test.blank.thickness_mm, "Sheet thickness [mm]")->required();
  options.add_option("--yield-function", request.yield_function, "mises, hill48 or barlat89 (default: hill48)");
  options.add_flag("--plc", request.dic.plc, "Overlay travelling Portevin-Le Chatelier bands");
  options.option_defaults()->always_capture_default();
  options.add_option("--r-values", request.r_values, "R0 R45 R90")->expected(3);
  options.add_option("--barlat-exponent", request.barlat_exponent, "6 for steel, 8 for aluminium");
  options.add_option("--modulus", request.modulus_gpa, "Young's modulus [GPa]");
  options.add_option("--rate-sensitivity", request.rate_sensitivity, "Relative gain in stress per e-fold strain rate");
  options.add_option("--friction", request.test.friction, "Coulomb friction on the punch");
  options.add_option("--imperfection", request.test.imperfection, "Relative standard deviation of the thickness");
  options.add_option("--imperfection-length", request.test.imperfection_length_mm, "Its correlation length [mm]");
  options.add_option("--crack-excess", request.test.crack_excess, "Lead of the neck's strain at which it cracks");
  options.add_option("--punch-speed", request.test.punch_speed_mm_per_s, "[mm/s]");
  options.add_option("--travel", request.test.most_travel_mm, "Stop the punch here [mm]");
  options.add_option("--element-size", request.test.blank.element_mm, "In the middle of the blank [mm]");
  options.add_option("--inertia", request.test.inertia, "Density x speed^2 over flow stress; lower is slower");
  options.add_option("--frame-rate", request.test.frames_per_s, "[1/s]");
  options.add_option("--dense-stages", request.dic.dense_stages, "Final frames that are all kept");
  options.add_option("--pitch", request.dic.pitch_mm, "Distance between facets [mm]");
  options.add_option("--field", request.dic.field_mm, "Side of the field of view [mm]");
  options.add_option("--window", request.dic.window, "Facets a side of the strain window");
  options.add_option("--noise", request.dic.noise, "Standard deviation of the strains");
  options.add_option("--lost-share", request.dic.lost_share, "Share of points lost in each frame");
}

}  // namespace

void add_forming_commands(CommandLine& line) { add_simulate_nakajima(line); }

}  // namespace sheetlab::cli
