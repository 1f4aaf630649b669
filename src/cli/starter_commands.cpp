#include "api/starter_files.hpp"
#include "cli/command_line.hpp"

namespace sheetlab::cli {

void add_starter_commands(CommandLine& line) {
  auto [options, request] = line.add("rig", "Write a commented rig file to edit", api::write_rig, "The new file");
  options.add_option("PRESET", request.rig.name, "paper (default), or a hardness scale (HR30N, HBW2.5/187.5)");
  options.add_option("--thickness", request.rig.thickness_mm, "The specimen's thickness in mm")
      ->check(CLI::Range(0.001, 500.0));
  options.add_option("--metal", request.rig.metal, "steel or aluminium");
  line.add("examples", "Write simulated example files of every kind", api::write_examples, "A new folder", true);
  line.add("schemas", "Write the JSON Schemas of the results", api::write_schemas, "A folder", true);
  line.add_completion();
}

}  // namespace sheetlab::cli
