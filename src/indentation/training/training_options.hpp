#pragma once

#include <cstdint>
#include <filesystem>

namespace sheetlab::indentation {

struct TrainingOptions {
  int runs = 0;
  std::uint64_t seed = 0;
  std::filesystem::path store;  ///< Where solver runs are kept, so that an interrupted training resumes.
  bool clean = false;           ///< The paper's networks: leaves out the measurement errors.
  int extra_tests = 0;          ///< The paper's networks: more unseen runs, which steady the reported errors.
};

}  // namespace sheetlab::indentation
