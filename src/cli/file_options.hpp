#pragma once

#include "cli/command_line.hpp"
#include "io/curve_file.hpp"
#include "io/height_map_file.hpp"
#include "io/tensile_file.hpp"

/// The options that the readers' messages name, for every command that reads such files.
namespace sheetlab::cli {

/// --force-column, --depth-column, --force-unit and --depth-unit.
void add_curve_options(CLI::App& command, io::CurveColumns& columns);
/// --map-pitch and --map-unit.
void add_map_options(CLI::App& command, io::HeightMapOptions& options);
/// --area and --gauge-length.
void add_specimen_options(CLI::App& command, io::TensileOptions& options);

}  // namespace sheetlab::cli
