#pragma once

#include <string_view>

#include "io/files.hpp"

namespace sheetlab::io {

/// A false-colour height image counts as a photo: only its user can give its scale.
enum class FileKind { unknown, curve, profile, height_map, photo, tensile, flow_curve, dic_stage, point_histories };

/// By content alone, from a signature or a header. A file of a known kind may still be faulty.
[[nodiscard]] FileKind recognise(const File& file);

/// As `inspect` prints it: "height-map".
[[nodiscard]] std::string_view name_of(FileKind kind);

}  // namespace sheetlab::io
