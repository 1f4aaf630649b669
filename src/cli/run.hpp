#pragma once

namespace sheetlab::cli {

/// Runs the command that the arguments name, and returns the exit status.
int run(int argc, const char* const* argv);

}  // namespace sheetlab::cli
