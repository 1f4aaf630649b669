#pragma once

#include <string>

#include "io/files.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::io {

/// Reads a TOML rig file. One that starts from a hardness scale may leave the thickness and the metal open.
[[nodiscard]] measurement::Rig read_rig(const File& file);

/// A complete rig as a file that read_rig() takes.
[[nodiscard]] std::string to_toml(const measurement::Rig& rig);

/// The same with a remark on each key, for a person to edit.
[[nodiscard]] std::string to_commented_toml(const measurement::Rig& rig);

}  // namespace sheetlab::io
