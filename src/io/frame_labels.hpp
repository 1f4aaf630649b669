#pragma once

#include <map>
#include <string>

#include "io/files.hpp"

namespace sheetlab::io {

enum class FrameLabel { homogeneous, transition, necking };

struct SpecimenLabels {
  long line = 0;                        ///< Of its first row.
  std::map<long, FrameLabel> by_stage;  ///< A label holds from its stage until the next one.
};

/// By specimen, from a table of specimen, stage and phase. Throws InputError.
[[nodiscard]] std::map<std::string, SpecimenLabels> read_frame_labels(const File& file);

}  // namespace sheetlab::io
