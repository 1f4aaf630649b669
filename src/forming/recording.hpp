#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/campaign.hpp"
#include "io/dic_stage_file.hpp"

namespace sheetlab::forming {

/// The stages of one specimen on one grid, with all their faults.
struct Recording {
  measurement::StrainSequence sequence;
  std::optional<double> thickness_mm;
  std::vector<std::string> warnings;
};

/// Stages must be numbered, timed and in order. Throws InputError, naming `source`, if they form no usable grid.
[[nodiscard]] Recording record_on_grid(std::vector<measurement::DicStage> stages, const std::filesystem::path& source);

/// Reads the files in parallel, and gives the hash of each (empty if it is unreadable). A broken or cut-off one is
/// left out with a warning; if more than a fifth are, throws the first one's InputError.
[[nodiscard]] Recording read_recording(const SpecimenFolder& folder, std::optional<io::StrainMeasure> measure,
                                       std::vector<std::string>& hashes);

}  // namespace sheetlab::forming
