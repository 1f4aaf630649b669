#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace sheetlab::io {

/// An input file's bytes, and its path for messages.
struct File {
  std::filesystem::path path;
  std::string bytes;
};

/// Throws InputError if the file is missing, empty or above 2 GB.
[[nodiscard]] File read_file(const std::filesystem::path& path);

[[nodiscard]] std::string sha256(std::string_view bytes);

}  // namespace sheetlab::io
