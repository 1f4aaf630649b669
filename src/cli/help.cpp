#include "cli/help.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/errors.hpp"

namespace sheetlab::cli {
namespace {

/// They run in the folder that `sheetlab examples` writes.
const std::map<std::string, std::string> examples{
    {"indent", "--rig paper indent/curve.csv indent/profile.csv -o flow"},
    {"calibrate", "--rig paper indent/curve.csv indent/profile.csv --reference tensile.csv -o calibrated.toml"},
    {"weld", "weld/traverse.csv --rig paper -o zones"},
    {"tensile", "tensile.csv -o tensile"},
    {"flc", "campaign -o limits"},
    {"watch", "campaign/S100_1 --on-necking 'echo stop the press'"},
    {"predict-flc", "flow-curve.csv --thickness 1 --r-values 0.8 1 0.9 -o predicted"},
    {"card", "flow-curve.csv flc.csv --solver lsdyna --metal steel -o sheet.k"},
    {"check", "flc.csv campaign/S100_1/stage_0030.csv -o margins"},
    {"compare", "flow-curve.csv flc.csv -o comparison"},
    {"inspect", "indent/height-map.sdf"},
    {"rig", "HR30N --thickness 1.5 --metal steel -o my-rig.toml"},
    {"examples", "-o examples"},
    {"schemas", "-o schemas"},
    {"completion", "bash > sheetlab.bash"},
    {"simulate indent", "--rig paper --voce 630 1100 390 72 -o simulated"},
    {"simulate weld", "spot --rig paper -o spot-weld"},
    {"simulate nakajima", "--swift 1050 0.003 0.17 --width 70 --thickness 1 -o own/S070_1"},
    {"train indent", "--rig rig.toml -o rig.model"},
    {"train flc", "campaign -o own.model"}};

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* /*command*/) { return true; });
}

std::string path_of(const CLI::App& command) {
  const CLI::App* parent = command.get_parent();
  return parent == nullptr ? "" : (parent->get_parent() == nullptr ? "" : path_of(*parent) + " ") + command.get_name();
}

/// What may follow a command: its own commands, or else its options.
std::vector<std::string> words_after(const CLI::App& app, bool options) {
  std::vector<std::string> words;
  for (const CLI::App* command : options ? std::vector<const CLI::App*>() : commands_of(app)) {
    words.push_back(command->get_name());
  }
  for (const CLI::Option* option : options ? app.get_options() : std::vector<const CLI::Option*>()) {
    for (const std::string& name : option->get_lnames()) {
      words.push_back("--" + name);
    }
  }
  return words;
}

std::size_t edit_distance(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[j - 1] ? 0 : 1)}));
    }
  }
  return row.back();
}

void visit(const CLI::App& app, const std::function<void(const CLI::App&)>& each) {
  for (const CLI::App* command : commands_of(app)) {
    visit(*command, each);
  }
  each(app);
}

std::string bash_script(const CLI::App& app) {
  std::string cases;
  visit(app, [&](const CLI::App& command) {
    const std::string path = path_of(command);
    const bool is_group = !commands_of(command).empty();
    cases += fmt::format("    \"{}\"{}) words=\"{}\" ;;\n", path.empty() ? "" : path + " ", is_group ? "" : "*",
                         fmt::join(words_after(command, !is_group), " "));
  });
  return fmt::format(R"(_sheetlab() {{
  local before="" words="" word=${{COMP_WORDS[COMP_CWORD]}} i
  for ((i = 1; i < COMP_CWORD; i++)); do before+="${{COMP_WORDS[i]}} "; done
  case $before in
{}  esac
  # Anything but a command or an option is a file.
  [[ $words == -* && $word != -* ]] || COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _sheetlab sheetlab
)",
                     cases);
}

}  // namespace

void add_examples(CLI::App& app) {
  for (CLI::App* command : app.get_subcommands([](CLI::App* /*command*/) { return true; })) {
    add_examples(*command);
  }
  const std::string path = path_of(app);
  if (commands_of(app).empty()) {
    app.footer(fmt::format("Example, on the files of 'sheetlab examples':\n  sheetlab {} {}", path, examples.at(path)));
  } else {
    const std::string first = path.empty() ? "indent" : path + " indent";
    app.footer(fmt::format("Example:\n  sheetlab examples -o examples && cd examples\n  sheetlab {} {}", first,
                           examples.at(first)));
  }
}

std::string explain_typo(const CLI::App& app, const std::vector<std::string>& arguments) {
  const CLI::App* command = &app;
  for (const std::string& argument : arguments) {
    const bool is_option = argument.starts_with("--");
    const auto below = commands_of(*command);
    if (argument == "--" || (!is_option && (below.empty() || argument.starts_with('-')))) {
      continue;
    }
    const std::string word = argument.substr(0, std::min<std::size_t>(argument.find('='), 60));
    const std::vector<std::string> known = words_after(*command, is_option);
    const auto distance = [&](const std::string& other) {
      return other.starts_with(word) && other != word ? 1 : edit_distance(word, other);
    };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (*nearest != word) {
      return fmt::format(
          "there is no {} '{}'; {}", is_option ? "option" : "command", word,
          distance(*nearest) <= 1 + word.size() / 4 ? "did you mean '" + *nearest + "'?" : "--help lists them");
    }
    command = is_option ? command : below[nearest - known.begin()];
  }
  return "";
}

std::string completion_script(const CLI::App& app, const std::string& shell) {
  if (shell != "bash" && shell != "zsh") {
    throw InputError({.problem = "there is no completion for '" + shell + "'", .cure = "take bash or zsh"});
  }
  return (shell == "zsh" ? "autoload -U +X compinit bashcompinit && compinit -i && bashcompinit\n" : "") +
         bash_script(app);
}

}  // namespace sheetlab::cli
