#pragma once

#include <string>
#include <vector>

#include "io/files.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::io {

/// For files that do not say it themselves. A column is named by its title, or by its number from 1.
/// Messages call these --force-column, --depth-column, --force-unit and --depth-unit.
struct CurveColumns {
  std::string force_column;
  std::string depth_column;
  std::string force_unit;
  std::string depth_unit;
};

/// Every test in a plain table or a Fischerscope, Hysitron or Zwick export. Throws InputError.
[[nodiscard]] std::vector<measurement::Curve> read_curves(const File& file, const CurveColumns& columns = {});

/// Whether the file has a header that names a force and a depth.
[[nodiscard]] bool has_curves(const File& file);

}  // namespace sheetlab::io
