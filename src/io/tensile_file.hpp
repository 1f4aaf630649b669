#pragma once

#include <string>
#include <vector>

#include "io/columns.hpp"
#include "io/files.hpp"
#include "measurement/tensile_test.hpp"

namespace sheetlab::io {

/// What a file may not say itself; 0 or empty takes it from the file. A column is named by its title or its number.
struct TensileOptions {
  double area_mm2 = 0.0;
  double gauge_length_mm = 0.0;
  double width_mm = 0.0;
  std::string force_column;  ///< Force or engineering stress, as its unit says.
  std::string force_unit;
  std::string strain_column;  ///< Engineering strain or extension, as its unit says.
  std::string strain_unit;
};

struct TensileColumns {
  std::size_t rows = 0;
  std::vector<ColumnUse> uses;
};

/// A plain table, a Zwick .TRA or an Instron CSV with one test. Throws InputError.
[[nodiscard]] measurement::TensileTest read_tensile_test(const File& file, const TensileOptions& options = {});

/// Which columns read_tensile_test() would take. It needs neither the area nor the gauge length.
[[nodiscard]] TensileColumns tensile_columns(const File& file);

/// Whether the file has a header that names a force or stress, and a strain or an extensometer's travel.
[[nodiscard]] bool has_tensile_test(const File& file);

}  // namespace sheetlab::io
