#pragma once

#include <functional>
#include <optional>
#include <string>

namespace sheetlab {

/// Runs `job` in a copy of this process, for a library that crashes or hangs on damaged files.
/// Empty if it does so, throws, or takes more than `seconds` of processor time.
[[nodiscard]] std::optional<std::string> run_in_child(const std::function<std::string()>& job, int seconds);

}  // namespace sheetlab
