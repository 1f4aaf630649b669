#pragma once

#include <functional>
#include <string>

#include "io/files.hpp"
#include "io/json.hpp"

namespace sheetlab::io {

[[nodiscard]] bool is_json(const File& file);

/// Parses the file and hands it to `read`. Damaged text, and a key that `read` misses or finds of another type, throw
/// InputError; `cure` says what the file should hold.
void read_json(const File& file, const std::string& cure, const std::function<void(const Json&)>& read);

/// Empty unless the file is JSON and names one.
[[nodiscard]] std::string schema_of(const File& file);

}  // namespace sheetlab::io
