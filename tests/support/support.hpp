#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "core/errors.hpp"

namespace sheetlab::testing {

[[nodiscard]] std::filesystem::path source_dir();
/// From the bottom up, separated by spaces.
[[nodiscard]] std::string layer_names();

/// The reference data beside the project: $SHEETLAB_DATA, or ../shared/data.
[[nodiscard]] std::filesystem::path reference_data();

/// A folder that goes when the test ends.
class ScratchDir {
 public:
  ScratchDir();
  ~ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;

  [[nodiscard]] std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  /// Returns the file's path.
  [[nodiscard]] std::filesystem::path write(const std::string& name, const std::string& bytes) const;

 private:
  std::filesystem::path path_;
};

struct CommandResult {
  int status = -1;
  std::string out;
  std::string err;
};

/// Runs the built command.
[[nodiscard]] CommandResult run_sheetlab(const std::vector<std::string>& arguments);

/// The message of the error of type Kind that `call` throws, or "no error".
template <class Kind = InputError>
[[nodiscard]] std::string error_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Kind& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace sheetlab::testing

#define SKIP_WITHOUT_REFERENCE_DATA()                                \
  if (!std::filesystem::exists(sheetlab::testing::reference_data())) \
  GTEST_SKIP() << "SKIPPED: no reference data at " << sheetlab::testing::reference_data()
