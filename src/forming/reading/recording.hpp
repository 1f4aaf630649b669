#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/reading/campaign.hpp"
#include "io/dic_stage_file.hpp"

namespace sheetlab::forming {

/// The stages of one specimen on one grid, with all their faults.
struct Recording {
  measurement::StrainSequence sequence;
  std::optional<double> thickness_mm;
  std::vector<std::string> warnings;
  std::string origin;  ///< What the files were taken to be, in words.
  bool is_timed = true;
};

/// Stages must be numbered and in order. Throws InputError, naming `source`, if they form no usable field.
[[nodiscard]] Recording record_on_grid(std::vector<measurement::DicStage> stages, const std::filesystem::path& source,
                                       std::optional<io::StrainMeasure> measure = {});

/// Whether `whole` goes on well past the point at which `stage` ends. A file cut between two rows is a sound table,
/// and only another stage shows what is missing.
[[nodiscard]] bool ends_before(const measurement::DicStage& stage, const measurement::DicStage& whole);

/// Reads the files in parallel, and gives the hash of each (empty if it is unreadable). A broken or cut-off one is
/// left out with a warning; if more than a fifth are, throws the first one's InputError.
[[nodiscard]] Recording read_recording(const SpecimenSource& source, std::optional<io::StrainMeasure> measure,
                                       std::vector<std::string>& hashes);

}  // namespace sheetlab::forming
