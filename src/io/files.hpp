#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sheetlab::io {

/// An input file's bytes, and its path for messages.
struct File {
  std::filesystem::path path;
  std::string bytes;
};

/// Throws InputError if the file is missing, empty or above 2 GB.
[[nodiscard]] File read_file(const std::filesystem::path& path);

[[nodiscard]] std::string sha256(std::string_view bytes);

/// Throws InputError if writing `target` would replace a folder or one of `inputs`.
void check_output(const std::filesystem::path& target, const std::vector<std::filesystem::path>& inputs);

/// Writes all files or none, making folders as needed. Throws InputError rather than replace one of `inputs`.
void write_files(const std::vector<File>& files, const std::vector<std::filesystem::path>& inputs = {});

}  // namespace sheetlab::io
