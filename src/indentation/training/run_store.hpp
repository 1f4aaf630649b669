#pragma once

#include <filesystem>
#include <vector>

#include "fem/indent/indentation.hpp"

namespace sheetlab::indentation {

/// Solves the jobs, one to a thread, with a progress bar. Every finished run is appended to `store` at once, and runs
/// found there are not repeated, so an interrupted batch resumes. An empty path keeps nothing.
[[nodiscard]] std::vector<fem::IndentSummary> solve_all(const std::vector<fem::IndentJob>& jobs,
                                                        const std::filesystem::path& store);

}  // namespace sheetlab::indentation
