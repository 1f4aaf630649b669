#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sheetlab::forming {

struct SpecimenFolder {
  std::filesystem::path path;
  std::string name;
  std::string geometry;  ///< The name without its repeat number: S050_2 is geometry S050.
  std::vector<std::filesystem::path> stage_files;
};

/// The specimens of a campaign, by geometry and name; or the one specimen whose stage files lie in `folder` itself.
/// A stage file ends in .csv, .tsv, .txt or .dat and has a number in its name. Throws InputError if there is none.
[[nodiscard]] std::vector<SpecimenFolder> find_specimens(const std::filesystem::path& folder);

}  // namespace sheetlab::forming
