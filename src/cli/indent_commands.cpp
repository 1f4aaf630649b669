#include "cli/command_line.hpp"

namespace sheetlab::cli {

void add_indent_commands(CommandLine& /*line*/) {}

}  // namespace sheetlab::cli
