#pragma once

#include <string>
#include <vector>

#include "io/columns.hpp"
#include "io/dic_stage_file.hpp"

/// A table of the principal strains over time at the neck of each specimen, up to the last stage before the crack.
namespace sheetlab::io {

struct PointHistory {
  std::string specimen;
  std::string geometry;  ///< Empty unless the table has a geometry or a width.
  measurement::StrainSequence sequence;
};

struct PointHistories {
  std::vector<PointHistory> specimens;
  std::size_t rows = 0;
  std::vector<ColumnUse> uses;
};

[[nodiscard]] bool has_point_histories(const File& file);

/// For `inspect`: needs no strain measure, and leaves the specimens out.
[[nodiscard]] PointHistories point_history_columns(const File& file);

/// Throws InputError.
[[nodiscard]] PointHistories read_point_histories(const File& file, std::optional<StrainMeasure> stated);

}  // namespace sheetlab::io
