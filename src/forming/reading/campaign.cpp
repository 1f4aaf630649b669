#include "forming/reading/campaign.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/strings.hpp"

namespace sheetlab::forming {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view digits = "0123456789";

/// Hidden files, and the lock files of open spreadsheets.
bool is_hidden(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name.starts_with('~') || name == "__MACOSX";
}

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!is_hidden(entry.path())) {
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

/// GOM writes each section and each quantity as a series of its own: "Section one/major strain/".
bool holds_a_series(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  std::error_code unreadable;
  return std::ranges::any_of(std::array{"section", "schnitt", "major", "minor"},
                             [&](const char* word) { return name.starts_with(word); }) &&
         fs::is_directory(path, unreadable);
}

void add_stage_files(const fs::path& folder, int levels_below, std::vector<fs::path>& files) {
  for (const fs::path& entry : visible_entries(folder)) {
    if (may_be_stage_file(entry)) {
      files.push_back(entry);
    } else if (levels_below > 0 && holds_a_series(entry)) {
      add_stage_files(entry, levels_below - 1, files);
    }
  }
}

SpecimenSource as_specimen(const fs::path& folder) {
  const std::string name = (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
  SpecimenSource specimen{.path = folder, .name = name, .geometry = geometry_of(name)};
  add_stage_files(folder, 2, specimen.stage_files);
  for (const fs::path& path : specimen.stage_files) {
    std::error_code unreadable;
    const std::uintmax_t size = fs::file_size(path, unreadable);
    specimen.bytes += unreadable ? 0 : size;
  }
  return specimen;
}

}  // namespace

bool may_be_stage_file(const fs::path& path) {
  return !is_hidden(path) && is_one_of(lower_case(path.extension().string()), ".csv .tsv .txt .dat .hdf5 .h5") &&
         path.stem().string().find_first_of(digits) != std::string::npos;
}

std::vector<SpecimenSource> specimens_of(io::PointHistories histories, const fs::path& file) {
  std::vector<SpecimenSource> specimens;
  for (auto& one : histories.specimens) {
    const std::string geometry = one.geometry.empty() ? geometry_of(one.specimen) : one.geometry;
    specimens.push_back({file, one.specimen, geometry, {}, std::move(one.sequence)});
  }
  // Widths are numbers of any length.
  std::ranges::stable_sort(specimens, {}, [](const auto& one) { return std::pair(one.geometry.size(), one.geometry); });
  return specimens;
}

std::vector<SpecimenSource> find_specimens(const fs::path& folder) {
  std::vector<SpecimenSource> specimens;
  std::size_t files_below = 0;
  for (const fs::path& entry : visible_entries(folder)) {
    if (std::error_code unreadable; fs::is_directory(entry, unreadable) && !holds_a_series(entry)) {
      specimens.push_back(as_specimen(entry));
      files_below += specimens.back().stage_files.size();
    }
  }
  // A campaign's folder may hold a few tables of its own, and a specimen's folder some earlier results.
  if (SpecimenSource own = as_specimen(folder); own.stage_files.size() > files_below) {
    return {std::move(own)};
  }
  std::erase_if(specimens, [](const SpecimenSource& specimen) { return specimen.stage_files.empty(); });
  if (specimens.empty()) {
    throw InputError({.file = folder,
                      .problem = "there are no stage files here or one folder down",
                      .cure = "export one numbered .csv file a stage, into one folder a specimen"});
  }
  std::ranges::stable_sort(specimens, {}, &SpecimenSource::geometry);
  return specimens;
}

}  // namespace sheetlab::forming
