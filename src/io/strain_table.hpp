#pragma once

#include "io/dic_stage_file.hpp"
#include "measurement/limit_curve.hpp"

namespace sheetlab::io {

/// No sheet's true strain is larger.
constexpr double largest_strain = 3.0;

/// The principal strains of a part.
struct StrainTable : measurement::StrainPoints {
  std::vector<std::string> names;                   ///< By point: "element 412", "facet (3, 7)" or "line 58".
  std::vector<measurement::Position> positions_mm;  ///< By point; empty if the file has none.
  std::size_t empty_rows = 0;                       ///< Of a plain table, left out for lack of a strain.
  long first_partial_line = 0;                      ///< Of those that have the other one.
};

/// From a DIC stage, or from any table of major and minor strain. Throws InputError, also if neither the file nor
/// `stated` names the strain measure.
[[nodiscard]] StrainTable read_strain_table(const File& file, std::optional<StrainMeasure> stated);

}  // namespace sheetlab::io
