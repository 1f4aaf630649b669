#include "api/flc.hpp"
#include "api/simulate_nakajima.hpp"
#include "api/train_flc.hpp"
#include "api/watch.hpp"
#include "cli/command_line.hpp"

namespace sheetlab::cli {
namespace {

constexpr const char* strain_measure_help = "log, engineering or green, where the files do not say";

void add_flc(CommandLine& line) {
  auto [options, request] = line.add("flc", "Find forming limits from the DIC exports of Nakajima tests", api::flc,
                                     "Folder for result.json, CSV tables and report.html");
  options
      .add_option("campaign", request.campaign,
                  "A folder of stage files, a folder of such folders, or a table of point histories")
      ->required();
  options.add_option("--campaign-file", request.notes, "Notes on the campaign in TOML (default: its campaign.toml)");
  options
      .add_option("--method", request.methods,
                  "Any of siamese,line-fit,section,correlation,hog-svm,rate-ratio (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false);
  options.add_option("--model", request.model, "A model from 'train flc' (default: the built-in one)");
  options.add_option("--strain-measure", request.strain_measure, strain_measure_help);
  options.add_option("--thickness", request.thickness_mm, "Sheet thickness [mm] (default: as the files say)");
}

/// At a prompt the lines are the output, so nothing follows them.
api::Outcome watch_aloud(const api::WatchRequest& request) {
  api::Outcome outcome = api::watch(request);
  return request.common.keeps_files ? outcome : api::Outcome{};
}

void add_watch(CommandLine& line) {
  auto [options, request] = line.add("watch", "Follow a running test, and print each stage's phase as a line of JSON",
                                     watch_aloud, "Folder for result.json, which lists all stages");
  request.on_stage = line.on_line();
  request.on_warning = line.on_warning();
  options.add_option("DIR", request.folder, "The folder into which the DIC system writes")->required();
  options.add_option("--idle-timeout", request.idle_timeout_s, "End after so many seconds with no new stage")
      ->capture_default_str();
  options.add_option("--on-necking", request.on_necking, "A shell command to start once, at the first necking stage");
  options.add_option("--model", request.model, "A model from 'train flc' (default: the built-in one)");
  options.add_option("--strain-measure", request.strain_measure, strain_measure_help);
}

void add_train_flc(CommandLine& line) {
  auto [options, request] =
      line.add("train flc", "Train the necking network on campaigns", api::train_flc, "The model file", true);
  options.add_option("campaigns", request.campaigns, "Folders of specimen folders")->required();
  options.add_option("--trunk", request.trunk, "compact or vgg16")->capture_default_str();
  options.add_option("--weights", request.weights, "ImageNet weights for vgg16, as a safetensors file");
  options.add_option("--strain-measure", request.strain_measure, strain_measure_help);
  options.add_option("--labels", request.labels, "A table of specimen, stage and phase, to learn from your own labels");
  options.add_option("--cross-validate", request.cross_validate, "Also test by material, sequence or overfit");
  options.add_option("--epochs", request.epochs, "Most epochs")->capture_default_str();
  options.add_option("--steps", request.steps_per_epoch, "Steps of 64 frames an epoch (default: 500; vgg16: 10)");
  options.add_option("--patience", request.patience, "Stop after so many epochs with no gain")->capture_default_str();
  options.add_option("--learning-rate", request.learning_rate, "Default: 0.002; vgg16: 0.00005");
}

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

void add_forming_commands(CommandLine& line) {
  add_flc(line);
  add_watch(line);
  add_simulate_nakajima(line);
  add_train_flc(line);
}

}  // namespace sheetlab::cli
