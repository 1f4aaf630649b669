#include "api/inspect.hpp"
#include "api/tensile.hpp"
#include "cli/file_options.hpp"

namespace sheetlab::cli {
namespace {

void add_size(CLI::App& command, const char* name, double& size, const char* unit, const char* description) {
  command.add_option(name, size, description)->type_name(unit)->check(CLI::Range(1e-6, 1e6).description(""));
}

void add_column(CLI::App& command, const std::string& role, std::string& column, std::string& unit) {
  const std::string group = "For files that do not say it";
  command.add_option("--" + role + "-column", column, "Title or number of the " + role + " column")->group(group);
  command.add_option("--" + role + "-unit", unit, "Unit of the " + role + " column")->group(group);
}

void add_tensile(CommandLine& line) {
  auto [command, request] = line.add("tensile", "Strengths, elongations and the flow curve from tensile tests",
                                     api::evaluate_tensile, "Folder for result.json, CSV tables and report.html");
  command.add_option("FILE", request.files, "Exports of repeats on one material: CSV or Zwick .TRA")->required();
  add_specimen_options(command, request.options);
  add_size(command, "--width", request.options.width_mm, "MM", "Initial width, for the r-value");
  add_column(command, "force", request.options.force_column, request.options.force_unit);
  add_column(command, "strain", request.options.strain_column, request.options.strain_unit);
}

void add_inspect(CommandLine& line) {
  auto [command, request] =
      line.add("inspect", "Show what sheetlab reads from a file", api::inspect, "Folder for result.json");
  command.add_option("FILE", request.file, "Any measurement file")->required();
  add_curve_options(command, request.curve);
  add_map_options(command, request.map);
}

}  // namespace

void add_curve_options(CLI::App& command, io::CurveColumns& columns) {
  add_column(command, "force", columns.force_column, columns.force_unit);
  add_column(command, "depth", columns.depth_column, columns.depth_unit);
}

void add_map_options(CLI::App& command, io::HeightMapOptions& options) {
  add_size(command, "--map-pitch", options.pitch_um, "UM", "Spacing of a text matrix of heights");
  command.add_option("--map-unit", options.unit, "Unit of a text height map that states none");
}

void add_specimen_options(CLI::App& command, io::TensileOptions& options) {
  add_size(command, "--area", options.area_mm2, "MM2", "Initial cross-section of the tensile specimen");
  add_size(command, "--gauge-length", options.gauge_length_mm, "MM", "Gauge length, if the file holds an extension");
}

void add_file_commands(CommandLine& line) {
  add_tensile(line);
  add_inspect(line);
}

}  // namespace sheetlab::cli
