#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "io/json.hpp"

/// A model file is one CBOR document whose "format" names its kind and version: "sheetlab.indent-model/1".
/// Its last value, "sha256", is the hash of all bytes before that, since a damaged weight is still a number.
namespace sheetlab::io {

[[nodiscard]] std::string encode_model(const std::string& format, Json content);

/// Hands the content to `read`. Throws InputError for another format, or if the file is damaged.
void decode_model(const File& file, const std::string& format, const std::function<void(const Json&)>& read);

/// The model built into the program from models/NAME.model.
[[nodiscard]] File shipped_model(const std::string& name);

/// Weights as one block of little-endian float32.
[[nodiscard]] Json pack_floats(std::span<const float> values);
[[nodiscard]] std::vector<float> unpack_floats(const Json& block);

}  // namespace sheetlab::io
