#pragma once

#include <filesystem>
#include <vector>

#include "fem/indent/indentation.hpp"

namespace sheetlab::indentation {

/// Solves the jobs, one to a thread, with a progress bar. Every finished run is appended to `store` at once, and runs
/// found there are not repeated, so an interrupted batch resumes. An empty path keeps nothing.
[[nodiscard]] std::vector<fem::IndentSummary> solve_all(const std::vector<fem::IndentJob>& jobs,
                                                        const std::filesystem::path& store);

struct RunCounts {
  int converged = 0;
  int buried = 0;
  int failed = 0;
};
[[nodiscard]] RunCounts count_runs(const std::vector<fem::IndentSummary>& runs);

}  // namespace sheetlab::indentation
