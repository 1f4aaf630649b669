#pragma once

#include "api/evidence_request.hpp"
#include "api/method_request.hpp"
#include "api/rig_request.hpp"
#include "cli/file_options.hpp"

namespace sheetlab::cli {

inline void add_rig_options(CLI::App& options, api::RigRequest& rig) {
  options.add_option("--rig", rig.name, "A TOML file, 'paper', or a hardness scale (HR30N, HRC, HBW2.5/187.5)")
      ->required();
  options.add_option("--thickness", rig.thickness_mm, "The specimen's thickness in mm")
      ->check(CLI::Range(0.001, 500.0));
  options.add_option("--metal", rig.metal, "Use the general prior of steel or aluminium");
}

inline void add_method_options(CLI::App& options, api::MethodRequest& method) {
  options.add_option("--method", method.name, "bayes (default), paper, tabor or inverse-fe");
  options.add_option("--model", method.model, "A model from 'train indent' (default: the shipped one)");
  options.add_option("--law", method.law, "What inverse-fe fits: voce (default), swift or hockett-sherby");
}

inline void add_reading_options(CLI::App& options, api::ReadingOptions& reading) {
  options.add_option("--pixel-size", reading.pixel_um, "The width of an image's pixel in um")
      ->check(CLI::Range(1e-4, 1e4));
  options.add_option("--colour-range", reading.colour_range_um, "The heights at both ends of the colour scale, in um")
      ->expected(2);
  options.add_option("--palette", reading.palette, "The colour scale's name, if the image has no colour bar");
  add_curve_options(options, reading.curve);
  add_map_options(options, reading.map);
}

}  // namespace sheetlab::cli
