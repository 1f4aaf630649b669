#pragma once

#include "api/evidence_request.hpp"
#include "indentation/weld/weld.hpp"

/// The indents of a weld with their evidence. A bad measurement makes its site a failure; a bad table throws
/// InputError.
namespace sheetlab::api {

constexpr std::size_t most_weld_indents = 10'000;

/// Rows at one position are one indent. Each file is read once.
[[nodiscard]] std::vector<indentation::weld::Site> sites_of_table(const std::filesystem::path& table,
                                                                  const ReadingOptions& reading, Inputs& inputs);

/// Every test of every file in turn, from x = 0.
[[nodiscard]] std::vector<indentation::weld::Site> sites_at_pitch(const std::vector<std::filesystem::path>& files,
                                                                  double pitch_mm, const ReadingOptions& reading,
                                                                  Inputs& inputs);

}  // namespace sheetlab::api
