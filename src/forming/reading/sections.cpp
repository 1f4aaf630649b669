#include "forming/reading/sections.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "core/strings.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
using Facet = DicStage::Facet;
namespace {

/// The path without its counter and its quantity.
std::string section_name(const std::filesystem::path& path) {
  std::string name = lower_case((path.parent_path() / path.stem()).string());
  name.resize(std::min(name.find_last_of("0123456789"), name.size()));
  name.resize(name.find_last_not_of("0123456789.,") + 1);
  for (const std::string_view word : {"major", "minor"}) {
    for (std::size_t place = 0; (place = name.find(word)) != std::string::npos;) {
      name.erase(place, word.size());
    }
  }
  return name;
}

struct Pair {
  const StageOfFile* major = nullptr;
  const StageOfFile* minor = nullptr;
};

struct Section {
  std::map<long, Pair> stages;
  std::vector<int> ids;        ///< Of the first stage, in the direction of the first section.
  std::vector<double> arc_mm;  ///< Theirs, from the start of the first section.
};

std::map<std::string, Section> paired(const std::vector<StageOfFile>& files) {
  std::map<std::string, Section> sections;
  for (const StageOfFile& file : files) {
    if (file.content.stage.strains != DicStage::Strains::none) {
      Pair& pair = sections[section_name(file.path)].stages[file.content.stage.stage.value_or(0)];
      pair = {file.content.has_major ? &file : pair.major, file.content.has_minor ? &file : pair.minor};
    }
  }
  for (auto& [name, section] : sections) {
    std::erase_if(section.stages, [](const auto& entry) {
      return entry.second.major == nullptr || entry.second.minor == nullptr ||
             entry.second.major->content.stage.facets.size() < 2;
    });
  }
  if (sections.empty() || std::ranges::any_of(sections, [](const auto& one) { return one.second.stages.empty(); })) {
    throw InputError({.file = files.front().path.parent_path(),
                      .problem = "a section lacks its major or its minor strain",
                      .cure = "export both series, with names that differ only in 'major' and 'minor'"});
  }
  return sections;
}

void lay_out(Section& section, const cv::Vec3f& origin, const cv::Vec3f& direction) {
  std::vector<Facet> facets = section.stages.begin()->second.major->content.stage.facets;
  const auto along = [&](const Facet& facet) { return (cv::Vec3f(facet.position_mm.data()) - origin).dot(direction); };
  if (along(facets.back()) < along(facets.front())) {
    std::ranges::reverse(facets);
  }
  for (std::size_t i = 0; i < facets.size(); ++i) {
    section.ids.push_back(facets[i].column);
    section.arc_mm.push_back(i == 0 ? along(facets[0])
                                    : section.arc_mm.back() +
                                          distance_mm(facets[i - 1].position_mm, facets[i].position_mm));
  }
}

std::unordered_map<int, const Facet*> by_id(const StageOfFile& file) {
  std::unordered_map<int, const Facet*> facets;
  for (const Facet& facet : file.content.stage.facets) {
    facets.emplace(facet.column, &facet);
  }
  return facets;
}

void add_column(const Section& section, const Pair& pair, int column, double pitch_mm, DicStage& stage) {
  auto majors = by_id(*pair.major);
  auto minors = by_id(*pair.minor);
  const std::vector<double>& arc_mm = section.arc_mm;
  for (std::size_t i = 1; i < arc_mm.size(); ++i) {
    const std::array ends{majors[section.ids[i - 1]], majors[section.ids[i]], minors[section.ids[i - 1]],
                          minors[section.ids[i]]};
    if (std::ranges::count(ends, nullptr) > 0 || arc_mm[i] - arc_mm[i - 1] > 20.0 * pitch_mm) {
      continue;
    }
    for (auto row = static_cast<int>(std::ceil(arc_mm[i - 1] / pitch_mm)); row < arc_mm[i] / pitch_mm; ++row) {
      const auto share = static_cast<float>((row * pitch_mm - arc_mm[i - 1]) / (arc_mm[i] - arc_mm[i - 1]));
      const auto between = [&](float from, float to) { return std::lerp(from, to, share); };
      Facet& facet = stage.facets.emplace_back(Facet{.column = column,
                                                     .row = row,
                                                     .major = between(ends[0]->major, ends[1]->major),
                                                     .minor = between(ends[2]->minor, ends[3]->minor)});
      std::ranges::transform(ends[0]->position_mm, ends[1]->position_mm, facet.position_mm.begin(), between);
    }
  }
}

}  // namespace

std::vector<StageOfFile> join_sections(const std::vector<StageOfFile>& files) {
  std::map<std::string, Section> by_name = paired(files);
  const StageOfFile& first = *by_name.begin()->second.stages.begin()->second.major;
  const std::vector<Facet>& line = first.content.stage.facets;
  const cv::Vec3f origin(line.front().position_mm.data());
  const cv::Vec3f chord = cv::Vec3f(line.back().position_mm.data()) - origin;
  const double pitch_mm = cv::norm(chord) / static_cast<double>(line.size() - 1);

  std::map<long, StageOfFile> joined;
  int column = 0;
  for (auto& [name, section] : by_name) {
    lay_out(section, origin, cv::normalize(chord));
    if (!(std::max(-section.arc_mm.front(), section.arc_mm.back()) < 1e6 * pitch_mm)) {
      throw InputError({.file = first.path, .problem = "the sections lie far apart", .cure = "export parallel ones"});
    }
    for (const auto& [stage, pair] : section.stages) {
      const auto [place, is_new] = joined.try_emplace(stage, *pair.major);
      if (is_new) {
        place->second.content.stage.facets.clear();
        place->second.content.stage.displacements_mm.clear();
      }
      add_column(section, pair, column, pitch_mm, place->second.content.stage);
    }
    ++column;
  }
  std::vector<StageOfFile> stages;
  std::ranges::transform(joined, std::back_inserter(stages), [](auto& entry) { return std::move(entry.second); });
  return stages;
}

}  // namespace sheetlab::forming
