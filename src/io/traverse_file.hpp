#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace sheetlab::io {

/// One measurement of a traverse or grid. What a row does not give is empty or 0.
struct TraverseRow {
  long line = 0;
  double x_mm = 0.0;
  double y_mm = 0.0;
  std::filesystem::path file;  ///< Already joined to the table's folder.
  int test = 0;                ///< In a file of several, from 1.
  double force_n = 0.0;
  double diameter_um = 0.0;
  std::string hardness;  ///< With its scale: "62HR30N".
  std::string zone;
};

/// Throws InputError with the line at fault.
[[nodiscard]] std::vector<TraverseRow> read_traverse(const File& file);

}  // namespace sheetlab::io
