#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/flow_curve_file.hpp"
#include "material/sheet_metal.hpp"
#include "material/yield_function.hpp"

namespace sheetlab::api {

/// What the user knows of a sheet beside its flow curve.
struct SheetRequest {
  std::string metal;
  std::vector<double> r_values;  ///< R0, R45 and R90, or empty.
  std::optional<int> barlat_exponent;

  /// As stated, else as the curve's modulus or strength suggests.
  [[nodiscard]] std::optional<material::SheetMetal> metal_of(const io::StoredFlow& stored) const;
  /// As stated, else the one that a tensile test measured, for all directions. Throws InputError.
  [[nodiscard]] std::optional<material::RValues> r_values_of(const io::StoredFlow& stored,
                                                             std::vector<std::string>& warnings) const;
};

}  // namespace sheetlab::api
