#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <string>

#include "api/outcome.hpp"

namespace sheetlab::cli {

/// The tree of commands, with the options that all of them share.
class CommandLine {
 public:
  using Listener = std::function<void(const std::string&)>;

  /// The listeners get what a command says while it runs.
  CommandLine(Listener on_line, Listener on_warning, bool keeps_files);

  [[nodiscard]] const Listener& on_line() const { return on_line_; }
  [[nodiscard]] const Listener& on_warning() const { return on_warning_; }

  template <class Request>
  struct Command {
    CLI::App& options;
    Request& request;
  };

  /// Adds a command ("indent", or "simulate indent") that runs `function`. Bind its options to the returned request,
  /// which has a member `common`. `output` describes -o; a command that needs -o says so with `output_required`.
  template <class Request>
  Command<Request> add(const std::string& name, const std::string& description,
                       api::Outcome (*function)(const Request&), const std::string& output,
                       bool output_required = false) {
    auto request = std::make_shared<Request>();
    CLI::App& options = add_command(name, description, request->common, [=] { return function(*request); });
    options.add_option("-o,--output", request->common.output, output)->required(output_required)->type_name("PATH");
    return {options, *request};
  }

  void add_completion();

  /// Help and the version come as a summary. Throws InputError for arguments that do not parse.
  [[nodiscard]] api::Outcome run(const std::vector<std::string>& arguments);
  [[nodiscard]] bool wants_json() const { return json_; }

 private:
  CLI::App& add_command(const std::string& name, const std::string& description, api::CommonOptions& common,
                        const std::function<api::Outcome()>& job);

  Listener on_line_;
  Listener on_warning_;
  bool keeps_files_;
  CLI::App app_;
  std::function<api::Outcome()> job_;
  bool json_ = false;
  int threads_ = 0;
};

void add_indent_commands(CommandLine& line);
void add_weld_commands(CommandLine& line);
void add_forming_commands(CommandLine& line);
void add_card_commands(CommandLine& line);
void add_starter_commands(CommandLine& line);
void add_file_commands(CommandLine& line);

}  // namespace sheetlab::cli
