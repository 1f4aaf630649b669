#include "core/child_process.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <new>

namespace sheetlab {
namespace {

/// The answer's length comes last, and shows that it is whole.
[[noreturn]] void answer(const std::function<std::string()>& job, int seconds, std::FILE* file) noexcept {
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) {
    std::signal(fault, [](int /*number*/) { _exit(1); });
  }
  const rlimit time{static_cast<rlim_t>(seconds), static_cast<rlim_t>(seconds)};
  setrlimit(RLIMIT_CPU, &time);
  close(STDERR_FILENO);
  const std::string bytes = job();
  const std::size_t size = bytes.size();
  std::fwrite(bytes.data(), 1, size, file);
  std::fwrite(&size, sizeof size, 1, file);
  _exit(std::fflush(file));
}

}  // namespace

std::optional<std::string> run_in_child(const std::function<std::string()>& job, int seconds) {
  const std::unique_ptr<std::FILE, decltype(&std::fclose)> file(fdopen(memfd_create("answer", MFD_CLOEXEC), "w+"),
                                                                std::fclose);
  const pid_t child = file ? fork() : -1;
  if (child < 0) {
    throw std::bad_alloc();
  }
  if (child == 0) {
    answer(job, seconds, file.get());
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  std::size_t size = 0;
  if (std::fseek(file.get(), -static_cast<long>(sizeof size), SEEK_END) != 0 ||
      std::fread(&size, sizeof size, 1, file.get()) != 1 || std::ftell(file.get()) - sizeof size != size) {
    return std::nullopt;
  }
  std::string bytes(size, '\0');
  std::rewind(file.get());
  return std::fread(bytes.data(), 1, size, file.get()) == size ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace sheetlab
