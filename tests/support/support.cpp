#include "support/support.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "io/files.hpp"
#include "io/output_files.hpp"

namespace sheetlab::testing {
namespace fs = std::filesystem;

fs::path source_dir() { return SHEETLAB_SOURCE_DIR; }

std::string layer_names() { return SHEETLAB_LAYERS; }

fs::path reference_data() {
  const char* chosen = std::getenv("SHEETLAB_DATA");
  return chosen != nullptr ? fs::path(chosen) : source_dir().parent_path() / "shared" / "data";
}

ScratchDir::ScratchDir() {
  std::string pattern = fs::temp_directory_path() / "sheetlab-XXXXXX";
  ensure(mkdtemp(pattern.data()) != nullptr, "a scratch folder can be made");
  path_ = pattern;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchDir::write(const std::string& name, const std::string& bytes) const {
  io::write_files({{path_ / name, bytes}});
  return path_ / name;
}

CommandResult run_sheetlab(const std::vector<std::string>& arguments) {
  const ScratchDir scratch;
  std::vector<std::string> words = arguments;
  words.insert(words.begin(), SHEETLAB_PROGRAM);
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (scratch / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (scratch / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  ensure(posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ) == 0, "the command starts");
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  waitpid(child, &status, 0);
  const auto text_of = [&](const std::string& name) {
    std::ifstream stream(scratch / name);
    return std::string(std::istreambuf_iterator<char>(stream), {});
  };
  return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1, .out = text_of("out"), .err = text_of("err")};
}

}  // namespace sheetlab::testing
