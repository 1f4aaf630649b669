#include "cli/command_line.hpp"

#include <iostream>

#include "cli/run.hpp"
#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/version.hpp"

namespace sheetlab::cli {

CommandLine::CommandLine() : app_("Flow curves and forming limit curves of sheet metal, with error bars.", "sheetlab") {
  app_.set_version_flag("--version", std::string("sheetlab ") + version());
  app_.require_subcommand(1);
  app_.add_subcommand("simulate", "Simulate a test")->require_subcommand(1);
  app_.add_subcommand("train", "Train a model")->require_subcommand(1);
}

CLI::App& CommandLine::add_command(const std::string& name, const std::string& description, api::CommonOptions& common,
                                   const std::function<api::Outcome()>& job) {
  const std::size_t space = name.find(' ');
  CLI::App& parent = space == std::string::npos ? app_ : *app_.get_subcommand(name.substr(0, space));
  CLI::App& command = *parent.add_subcommand(name.substr(space + 1), description);
  command.add_flag("--json", json_, "Print the result as JSON");
  command.add_option("--threads", threads_, "Most threads to use (default: all cores)")->check(CLI::Range(1, 4096));
  command.add_option("--seed", common.seed, "Seed of the random numbers (default: 0)");
  command.callback([this, job] { job_ = job; });
  return command;
}

int CommandLine::run(int argc, const char* const* argv) {
  try {
    app_.parse(argc, argv);
    api::Outcome outcome;
    with_threads(threads_, [&] { outcome = job_(); });
    std::cout << (json_ ? outcome.json : outcome.summary) << std::flush;
    return 0;
  } catch (const CLI::ParseError& error) {
    return app_.exit(error) == 0 ? 0 : 2;
  } catch (const InputError& error) {
    std::cerr << "sheetlab: " << error.what() << '\n';
    return 2;
  } catch (const Refusal& error) {
    std::cerr << "sheetlab: no trustworthy result: " << error.what() << '\n';
    return 3;
  } catch (const std::exception& error) {
    std::cerr << "sheetlab: internal error, please report it: " << error.what() << '\n';
    return 1;
  }
}

int run(int argc, const char* const* argv) {
  CommandLine line;
  add_indent_commands(line);
  add_weld_commands(line);
  add_forming_commands(line);
  add_card_commands(line);
  add_file_commands(line);
  return line.run(argc, argv);
}

}  // namespace sheetlab::cli
