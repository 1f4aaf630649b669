#pragma once

#include <vector>

#include "io/columns.hpp"
#include "io/files.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::io {

/// A table of position (or radius) and height, with units. Points without a height are left out. Throws InputError.
/// `uses`, if given, receives the columns that were taken.
[[nodiscard]] measurement::Trace read_trace(const File& file, std::vector<ColumnUse>* uses = nullptr);

/// Whether the file has a header that names a position and a height.
[[nodiscard]] bool has_trace(const File& file);

}  // namespace sheetlab::io
