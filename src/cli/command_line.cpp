#include "cli/command_line.hpp"

#include <mutex>
#include <opencv2/core/utility.hpp>
#include <sstream>

#include "cli/help.hpp"
#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/version.hpp"

namespace sheetlab::cli {

CommandLine::CommandLine(Listener on_line, Listener on_warning, bool keeps_files)
    : on_line_(std::move(on_line)),
      on_warning_(std::move(on_warning)),
      keeps_files_(keeps_files),
      app_("Flow curves and forming limit curves of sheet metal, with error bars.", "sheetlab") {
  app_.set_version_flag("--version", std::string("sheetlab ") + version());
  app_.require_subcommand(1);
  app_.add_subcommand("simulate", "Simulate a test")->require_subcommand(1);
  app_.add_subcommand("train", "Train a model")->require_subcommand(1);
  add_indent_commands(*this);
  add_weld_commands(*this);
  add_forming_commands(*this);
  add_card_commands(*this);
  add_file_commands(*this);
  add_starter_commands(*this);
  add_examples(app_);
}

CLI::App& CommandLine::add_command(const std::string& name, const std::string& description, api::CommonOptions& common,
                                   const std::function<api::Outcome()>& job) {
  const std::size_t space = name.find(' ');
  CLI::App& parent = space == std::string::npos ? app_ : *app_.get_subcommand(name.substr(0, space));
  CLI::App& command = *parent.add_subcommand(name.substr(space + 1), description);
  command.add_flag("--json", json_, "Print the result as JSON");
  command.add_option("--threads", threads_, "Most threads to use (default: all cores)")->check(CLI::Range(1, 4096));
  command.add_option("--seed", common.seed, "Seed of the random numbers (default: 0)");
  common.keeps_files = keeps_files_;
  command.callback([this, job] { job_ = job; });
  return command;
}

void CommandLine::add_completion() {
  CLI::App& command = *app_.add_subcommand("completion", "Print a script that completes commands and options");
  command.add_option("SHELL", "bash or zsh")->required();
  command.callback([this, &command] {
    job_ = [&] { return api::Outcome{.summary = completion_script(app_, command["SHELL"]->as<std::string>())}; };
  });
}

api::Outcome CommandLine::run(const std::vector<std::string>& arguments) {
  try {
    app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    if (std::ostringstream text; app_.exit(error, text, text) == 0 || arguments.empty()) {
      json_ = false;
      return {.summary = arguments.empty() ? app_.help() : text.str()};
    }
    const std::string typo = explain_typo(app_, arguments);
    throw InputError(
        {.problem = typo.empty() ? error.what() : typo, .cure = typo.empty() ? "--help shows an example" : ""});
  }
  // OpenCV's own threads would ignore --threads, and only get in the way of ours.
  static std::once_flag once;
  std::call_once(once, cv::setNumThreads, 0);
  api::Outcome outcome;
  with_threads(threads_, [&] { outcome = job_(); });
  return outcome;
}

}  // namespace sheetlab::cli
