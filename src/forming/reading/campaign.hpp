#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "io/point_histories.hpp"

namespace sheetlab::forming {

/// Where a specimen's strains come from: its stage files, or a history that is read already.
struct SpecimenSource {
  std::filesystem::path path;
  std::string name;
  std::string geometry;  ///< The name without its repeat number: S050_2 is geometry S050.
  std::vector<std::filesystem::path> stage_files;
  std::optional<measurement::StrainSequence> history;
  std::uintmax_t bytes = 0;  ///< Of all its stage files.
};

/// By its name alone: a visible .csv, .tsv, .txt, .dat, .hdf5 or .h5 file with a number in its name.
[[nodiscard]] bool may_be_stage_file(const std::filesystem::path& path);

/// The specimens of a campaign, by geometry and name; or the one specimen whose stage files lie in `folder` itself.
/// Throws InputError if there is none.
[[nodiscard]] std::vector<SpecimenSource> find_specimens(const std::filesystem::path& folder);

/// In the same order.
[[nodiscard]] std::vector<SpecimenSource> specimens_of(io::PointHistories histories, const std::filesystem::path& file);

}  // namespace sheetlab::forming
