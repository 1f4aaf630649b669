#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

/// What guides a person at the prompt, all made from the tree of commands.
namespace sheetlab::cli {

/// Ends each command's help with an example.
void add_examples(CLI::App& app);

/// For arguments that did not parse: the first unknown command or option and the nearest known one. Else empty.
[[nodiscard]] std::string explain_typo(const CLI::App& app, const std::vector<std::string>& arguments);

/// A script for bash or zsh. Throws InputError for another shell.
[[nodiscard]] std::string completion_script(const CLI::App& app, const std::string& shell);

}  // namespace sheetlab::cli
