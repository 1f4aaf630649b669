#include "cli/run.hpp"

#include <iostream>

#include "cli/command_line.hpp"
#include "core/errors.hpp"

namespace sheetlab::cli {

int run(int argc, const char* const* argv) {
  try {
    CommandLine line([](const std::string& text) { std::cout << text << '\n'
                                                             << std::flush; },
                     [](const std::string& text) { std::cerr << "warning: " << text << '\n'; }, false);
    const api::Outcome outcome = line.run({argv + 1, argv + argc});
    if (!(std::cout << (line.wants_json() ? outcome.json : outcome.summary) << std::flush)) {
      throw InputError({.problem = "cannot write to standard output", .cure = "check the free space"});
    }
    return argc > 1 ? 0 : 2;
  } catch (const InputError& error) {
    std::cerr << "sheetlab: " << error.what() << '\n';
    return 2;
  } catch (const Refusal& error) {
    std::cerr << "sheetlab: no trustworthy result: " << error.what() << '\n';
    return 3;
  } catch (const std::bad_alloc&) {
    std::cerr << "sheetlab: the memory is too small for this input; use fewer --threads, or export fewer points\n";
    return 2;
  } catch (const std::exception& error) {
    std::cerr << "sheetlab: internal error, please report it: " << error.what() << '\n';
    return 1;
  }
}

api::Outcome execute(const std::vector<std::string>& arguments,
                     const std::function<void(const std::string&)>& on_line) {
  return CommandLine(on_line, {}, true).run(arguments);
}

}  // namespace sheetlab::cli
