#pragma once

#include <functional>
#include <string>

#include "io/files.hpp"
#include "io/json.hpp"

namespace sheetlab::io {

[[nodiscard]] bool is_json(const File& file);

/// Whether a document may be parsed: copying a value recurses as deep as it is nested, and each key is sought among
/// all before it. A damaged one passes as far as it goes.
[[nodiscard]] bool has_modest_shape(std::string_view bytes, bool is_cbor);

/// Parses the file and hands it to `read`. Damaged text, and a key that `read` misses or finds of another type, throw
/// InputError; `cure` says what the file should hold.
void read_json(const File& file, const std::string& cure, const std::function<void(const Json&)>& read);

/// A whole number from 0 up in a parsed document. Any other value throws like a key of another type; a plain
/// conversion would take any fraction, with an undefined result for a large one.
[[nodiscard]] int count_of(const Json& value);

/// Empty unless the file is JSON and names one.
[[nodiscard]] std::string schema_of(const File& file);

}  // namespace sheetlab::io
