#pragma once

#include <functional>

#include "api/outcome.hpp"

namespace sheetlab::cli {

/// Runs the command that the arguments name, and returns the exit status.
int run(int argc, const char* const* argv);

/// The same for a caller that is no shell: it prints nothing, keeps the output files in the outcome, and throws what
/// would be an exit status. `on_line` gets the lines of `watch`.
[[nodiscard]] api::Outcome execute(const std::vector<std::string>& arguments,
                                   const std::function<void(const std::string&)>& on_line);

}  // namespace sheetlab::cli
