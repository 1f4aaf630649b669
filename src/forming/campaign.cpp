#include "forming/campaign.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/strings.hpp"

namespace sheetlab::forming {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view digits = "0123456789";

/// Without hidden files and the lock files of open spreadsheets.
std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && !name.starts_with('~') && name != "__MACOSX") {
      entries.push_back(entry.path());
    }
  }
  if (error) {
    throw InputError({.file = folder,
                      .problem = "cannot read the folder: " + error.message(),
                      .cure = "give a folder of stage files, or a folder of such folders"});
  }
  std::ranges::sort(entries);
  return entries;
}

std::string geometry_of(const std::string& name) {
  const std::size_t cut = name.find_last_not_of(digits);
  const bool has_repeat = cut != std::string::npos && cut > 0 && cut + 1 < name.size() && name.size() - cut <= 3 &&
                          (name[cut] == '_' || name[cut] == '-');
  // In "width_50" the number is the geometry, so a repeat of two digits needs another number before it.
  return has_repeat && (cut + 2 == name.size() || name.find_first_of(digits) < cut) ? name.substr(0, cut) : name;
}

SpecimenFolder as_specimen(const fs::path& folder) {
  const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  SpecimenFolder specimen{.path = folder, .name = name, .geometry = geometry_of(name)};
  for (const fs::path& entry : visible_entries(folder)) {
    if (is_one_of(lower_case(entry.extension().string()), ".csv .tsv .txt .dat") &&
        entry.stem().string().find_first_of(digits) != std::string::npos) {
      specimen.stage_files.push_back(entry);
    }
  }
  return specimen;
}

}  // namespace

std::vector<SpecimenFolder> find_specimens(const fs::path& folder) {
  std::vector<SpecimenFolder> specimens;
  std::size_t files_below = 0;
  for (const fs::path& entry : visible_entries(folder)) {
    if (std::error_code unreadable; fs::is_directory(entry, unreadable)) {
      specimens.push_back(as_specimen(entry));
      files_below += specimens.back().stage_files.size();
    }
  }
  // A campaign's folder may hold a few tables of its own, and a specimen's folder some earlier results.
  if (SpecimenFolder own = as_specimen(folder); own.stage_files.size() > files_below) {
    return {std::move(own)};
  }
  std::erase_if(specimens, [](const SpecimenFolder& specimen) { return specimen.stage_files.empty(); });
  if (specimens.empty()) {
    throw InputError({.file = folder,
                      .problem = "there are no stage files here or one folder down",
                      .cure = "export one numbered .csv file a stage, into one folder a specimen"});
  }
  std::ranges::stable_sort(specimens, {}, &SpecimenFolder::geometry);
  return specimens;
}

}  // namespace sheetlab::forming
