#pragma once

#include <vector>

#include "io/files.hpp"

namespace sheetlab::io {

/// Throws InputError if writing `target` would replace a folder or one of `inputs`.
void check_output(const std::filesystem::path& target, const std::vector<std::filesystem::path>& inputs);

/// Writes all files or none, even if the disk is full or the program is killed, and makes folders as needed.
/// `outdated` files of an earlier output go at the same moment. Throws InputError rather than touch one of `inputs`.
void write_files(const std::vector<File>& files, const std::vector<std::filesystem::path>& inputs = {},
                 const std::vector<std::filesystem::path>& outdated = {});

}  // namespace sheetlab::io
