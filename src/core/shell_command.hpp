#pragma once

#include <sys/types.h>

#include <string>

namespace sheetlab {

/// A user's command, running beside us. What it prints goes to standard error, which keeps our own output clean.
class ShellCommand {
 public:
  explicit ShellCommand(std::string command);

  /// Its exit status; 127 if it could not be started, and 128 if a signal ended it.
  [[nodiscard]] int wait() const;

 private:
  pid_t process_ = -1;
};

}  // namespace sheetlab
