#pragma once

#include <string>
#include <vector>

namespace sheetlab::measurement {

/// One tensile test as recorded, in time order. All values are engineering values.
struct TensileTest {
  std::string source;
  std::vector<double> stress_mpa;
  std::vector<double> strain;      ///< With any offset; NaN where the extensometer gave nothing.
  std::vector<double> width_loss;  ///< Over the initial width; empty if it was not measured.
  bool strain_is_from_crosshead = false;
  std::vector<std::string> warnings;  ///< What the reader had to conclude.
};

}  // namespace sheetlab::measurement
