#include "api/simulate_weld.hpp"
#include "api/weld.hpp"
#include "cli/indent_options.hpp"

namespace sheetlab::cli {
namespace {

void add_weld(CommandLine& line) {
  auto [options, request] = line.add("weld", "The zones of a weld and their flow curves, from a traverse or grid",
                                     api::weld, "Folder for result.json, the tables, each zone's curve and the report");
  options.add_option("FILE", request.files, "A table with x_mm and file; with --pitch, the measurements in order")
      ->required();
  add_rig_options(options, request.rig);
  options.add_option("--pitch", request.pitch_mm, "The distance from each test to the next in mm, in place of a table");
  options.add_option("--centre", request.centre_mm, "X or X Y in mm of a point in the weld metal (default: found)")
      ->expected(1, 2);
  add_method_options(options, request.method);
  add_reading_options(options, request.reading);
}

void add_simulate(CommandLine& line) {
  auto [options, request] = line.add("simulate weld", "Simulate indents over a weld with known zones",
                                     api::simulate_weld, "Folder for traverse.csv, its curves and truth.csv", true);
  options.add_option("WELD", request.weld, "laser (default): a DP1000 traverse; spot: a grid over a DP600 spot weld");
  add_rig_options(options, request.rig);
  options.add_option("--scatter", request.scatter_percent, "Of the strength from spot to spot, in % (default: 2.5)");
}

}  // namespace

void add_weld_commands(CommandLine& line) {
  add_weld(line);
  add_simulate(line);
}

}  // namespace sheetlab::cli
