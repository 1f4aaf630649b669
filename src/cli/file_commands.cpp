#include "cli/command_line.hpp"

namespace sheetlab::cli {

void add_file_commands(CommandLine& /*line*/) {}

}  // namespace sheetlab::cli
