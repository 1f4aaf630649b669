#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "measurement/strain_sequence.hpp"

/// A stage file is a table with a row for each facet of a grid: its indices, position and principal strains.
namespace sheetlab::io {

enum class StrainMeasure { log, engineering, green };

/// "log", "engineering" or "green"; an empty name gives none.
[[nodiscard]] std::optional<StrainMeasure> strain_measure_named(const std::string& name);

struct DicStageFile {
  measurement::DicStage stage;
  std::size_t rows = 0;    ///< Those with no values count too.
  std::string assumption;  ///< What had to be assumed about the strain measure, for a warning; mostly empty.
};

[[nodiscard]] bool is_dic_stage(const File& file);

/// `stated` is the user's word on the strain measure. Throws InputError.
[[nodiscard]] DicStageFile read_dic_stage(const File& file, std::optional<StrainMeasure> stated = {});

[[nodiscard]] std::string dic_stage_text(const measurement::DicStage& stage);

}  // namespace sheetlab::io
