#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace sheetlab {

/// What went wrong, where, and what the user can do about it.
struct Fault {
  std::filesystem::path file;  ///< Empty where no file is at fault.
  long line = 0;               ///< Counted from 1; 0 where no line is at fault.
  std::string problem;
  std::string cure;

  /// "file:line: problem; cure"
  [[nodiscard]] std::string message() const;
  /// The same without the file's folders, for a warning that ends up in a report.
  [[nodiscard]] std::string warning() const;
};

/// A failure that is not a bug.
class Error : public std::runtime_error {
 public:
  explicit Error(Fault fault) : std::runtime_error(fault.message()), fault_(std::move(fault)) {}
  [[nodiscard]] const Fault& fault() const { return fault_; }

 private:
  Fault fault_;
};

/// Bad input (exit status 2).
class InputError : public Error {
 public:
  explicit InputError(Fault fault) : Error(std::move(fault)) {}
};

/// The input is readable but supports no trustworthy result (exit status 3).
class Refusal : public Error {
 public:
  explicit Refusal(Fault fault) : Error(std::move(fault)) {}
};

[[noreturn]] void report_bug(const char* expectation);

/// An assertion that stays in release builds. A failure is a bug (exit status 1).
inline void ensure(bool holds, const char* expectation) {
  if (!holds) {
    report_bug(expectation);
  }
}

}  // namespace sheetlab
