#pragma once

#include <optional>
#include <string>

#include "io/files.hpp"
#include "io/strain_columns.hpp"
#include "measurement/strain_sequence.hpp"

/// A stage file holds the points of one DIC stage: as a table of facets, or as GOM, Vic-3D or Istra4D export them.
namespace sheetlab::io {

struct DicStageFile {
  measurement::DicStage stage;  ///< Its number comes from the file's name if the file has none.
  std::string dialect;
  std::size_t rows = 0;    ///< Those with no values count too.
  std::string assumption;  ///< What had to be assumed, for a warning; mostly empty.
  bool has_major = true;   ///< A section's file may hold one of the two strains only.
  bool has_minor = true;
};

[[nodiscard]] bool is_dic_stage(const File& file);

/// `stated` is the user's word on the strain measure. Throws InputError.
[[nodiscard]] DicStageFile read_dic_stage(const File& file, std::optional<StrainMeasure> stated = {});

[[nodiscard]] std::string dic_stage_text(const measurement::DicStage& stage);

}  // namespace sheetlab::io
