// Each file is first written whole as a hidden draft beside its target, and then all drafts are renamed.
#include "io/output_files.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <set>

#include "core/errors.hpp"

namespace sheetlab::io {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view draft_prefix = ".sheetlab-draft-";

void require(bool has_worked) {
  if (!has_worked) {
    throw std::system_error(errno, std::generic_category());
  }
}

/// A draft's name starts with the id of the thread that writes it.
void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(draft_prefix) && kill(std::atoi(&name[draft_prefix.size()]), 0) != 0 && errno == ESRCH) {
      fs::remove(entry, ignored);
    }
  }
}

void write_draft(const fs::path& draft, const File& file) {
  std::unique_ptr<std::FILE, decltype(&std::fclose)> stream(std::fopen(draft.c_str(), "wbe"), std::fclose);
  require(stream && std::fwrite(file.bytes.data(), 1, file.bytes.size(), stream.get()) == file.bytes.size() &&
          std::fflush(stream.get()) == 0);
  // The old file may only go once the new one is on the disk.
  require(!fs::exists(file.path) || fsync(fileno(stream.get())) == 0);
  require(std::fclose(stream.release()) == 0);
}

/// Renaming several files takes several steps. A child in a session of its own goes on with them if we are killed.
/// It shares our memory, so it only calls the kernel.
void swap_in_by_child(const std::vector<fs::path>& drafts, const std::vector<File>& files,
                      const std::vector<fs::path>& outdated) {
  // NOLINTBEGIN(clang-analyzer-*vfork, clang-analyzer-unix.Vfork)
  const pid_t child = vfork();
  if (child == 0) {
    setsid();
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (std::rename(drafts[i].c_str(), files[i].path.c_str()) != 0) {
        _exit(1);
      }
    }
    for (const fs::path& path : outdated) {
      unlink(path.c_str());
    }
    _exit(0);
  }
  // NOLINTEND(clang-analyzer-*vfork, clang-analyzer-unix.Vfork)
  require(child > 0);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

void check_output(const fs::path& target, const std::vector<fs::path>& inputs) {
  std::error_code absent;
  const auto status = fs::status(target, absent);
  if (!fs::exists(status)) {
    return;
  }
  if (!fs::is_regular_file(status)) {
    throw InputError(
        {.file = target, .problem = "the output would replace a folder or device", .cure = "choose another -o"});
  }
  for (const fs::path& input : inputs) {
    if (fs::equivalent(target, input, absent)) {
      throw InputError({.file = target, .problem = "the output would replace this input", .cure = "choose another -o"});
    }
  }
}

void write_files(const std::vector<File>& files, const std::vector<fs::path>& inputs,
                 const std::vector<fs::path>& outdated) {
  for (const File& file : files) {
    check_output(file.path, inputs);
  }
  for (const fs::path& path : outdated) {
    check_output(path, inputs);
  }
  fs::path current;
  std::vector<fs::path> drafts;
  try {
    std::set<fs::path> folders;
    for (const File& file : files) {
      const fs::path folder = fs::absolute(current = file.path).parent_path();
      if (folders.insert(folder).second) {
        fs::create_directories(folder);
        remove_abandoned_drafts(folder);
      }
      drafts.push_back(folder / fmt::format("{}{}-{}", draft_prefix, gettid(), drafts.size()));
      write_draft(drafts.back(), file);
    }
    swap_in_by_child(drafts, files, outdated);
    // What the child could not rename fails here again, with its reason.
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (fs::exists(drafts[i])) {
        fs::rename(drafts[i], current = files[i].path);
      }
    }
  } catch (const std::system_error& error) {
    for (const fs::path& draft : drafts) {
      std::error_code absent;
      fs::remove(draft, absent);
    }
    throw InputError({.file = current,
                      .problem = "cannot write the file: " + error.code().message(),
                      .cure = "check the folder, its permissions and the free space"});
  }
}

}  // namespace sheetlab::io
