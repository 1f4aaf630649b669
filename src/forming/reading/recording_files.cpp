#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "forming/reading/recording.hpp"
#include "forming/reading/sections.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
namespace {

constexpr std::size_t most_stages = 20'000;
constexpr std::uintmax_t most_bytes = 15'000'000'000;
/// So many points in a row at the very end of a file are not lost by chance.
constexpr std::ptrdiff_t longest_chance_tail = 8;

struct ReadStage : StageOfFile {
  std::optional<Fault> fault;
};

void check_size(const SpecimenSource& folder) {
  if (folder.stage_files.size() > most_stages || folder.bytes > most_bytes) {
    throw InputError({.file = folder.path,
                      .problem = "the specimen has more than 20,000 stages or 15 GB",
                      .cure = "export fewer of the early stages"});
  }
}

void mark_cut_off(std::vector<ReadStage>& stages) {
  const auto longer = [&](std::size_t stage, std::size_t other) {
    return other < stages.size() && ends_before(stages[stage].content.stage, stages[other].content.stage);
  };
  for (std::size_t i = 0; i < stages.size(); ++i) {
    const bool short_of_earlier = i == 0 || longer(i, i - 1) || longer(i, i - 2);
    const bool short_of_later = i + 1 == stages.size() || longer(i, i + 1) || longer(i, i + 2);
    if (short_of_earlier && short_of_later && stages.size() > 1) {
      stages[i].fault = {
          .file = stages[i].path,
          .problem = fmt::format("the file ends after {} rows, before the field does", stages[i].content.rows),
          .cure = "it seems cut off: export it again"};
    }
  }
}

void move_faults(std::vector<ReadStage>& stages, std::vector<Fault>& faults) {
  for (const ReadStage& stage : stages) {
    if (stage.fault) {
      faults.push_back(*stage.fault);
    }
  }
  std::erase_if(stages, [](const ReadStage& stage) { return stage.fault.has_value(); });
}

void check_order(const std::vector<StageOfFile>& stages) {
  for (std::size_t i = 1; i < stages.size(); ++i) {
    const DicStage& before = stages[i - 1].content.stage;
    const DicStage& stage = stages[i].content.stage;
    if (stage.stage == before.stage || (stage.time_s && stage.time_s <= before.time_s)) {
      throw InputError({.file = stages[i].path,
                        .problem = fmt::format("its stage number and time do not both follow those of {}",
                                               stages[i - 1].path.filename().string()),
                        .cure = "keep one file a stage, and one test a folder"});
    }
  }
}

std::vector<StageOfFile> read_sound_stages(const SpecimenSource& source, std::optional<io::StrainMeasure> measure,
                                           std::vector<std::string>& hashes, std::vector<Fault>& faults) {
  std::vector<ReadStage> stages(source.stage_files.size());
  hashes.assign(stages.size(), "");
  parallel_for(stages.size(), [&](std::size_t i) {
    ReadStage& read = stages[i];
    read.path = source.stage_files[i];
    try {
      const io::File file = io::read_file(read.path);
      hashes[i] = io::sha256(file.bytes);
      read.content = io::read_dic_stage(file, measure);
    } catch (const InputError& error) {
      read.fault = error.fault();
    }
  });
  move_faults(stages, faults);
  std::ranges::stable_sort(stages, {}, [](const ReadStage& read) { return read.content.stage.stage; });
  const bool has_sections = !stages.empty() && stages.front().content.stage.layout == DicStage::Layout::section;
  if (!has_sections) {
    mark_cut_off(stages);
    move_faults(stages, faults);
  }
  if (5 * faults.size() > source.stage_files.size()) {
    throw InputError(faults.front());
  }
  std::vector<StageOfFile> sound(std::make_move_iterator(stages.begin()), std::make_move_iterator(stages.end()));
  return has_sections ? join_sections(sound) : std::move(sound);
}

}  // namespace

bool ends_before(const DicStage& stage, const DicStage& whole) {
  // The very last point may be lost in the other stage, so try a few.
  for (auto last = stage.facets.rbegin(); last != stage.facets.rend() && last - stage.facets.rbegin() < 8; ++last) {
    const auto same = std::find_if(whole.facets.rbegin(), whole.facets.rend(), [&](const DicStage::Facet& facet) {
      return facet.column == last->column && facet.row == last->row;
    });
    if (same != whole.facets.rend()) {
      const auto tail = (same - whole.facets.rbegin()) - (last - stage.facets.rbegin());
      // A crack may take the last points too, but then it takes many more from the rest of the field.
      return tail > longest_chance_tail && std::ssize(whole.facets) - std::ssize(stage.facets) < 2 * tail + 10;
    }
  }
  return false;
}

Recording read_recording(const SpecimenSource& source, std::optional<io::StrainMeasure> measure,
                         std::vector<std::string>& hashes) {
  if (source.history) {
    return {.sequence = *source.history, .origin = "the history of one point"};
  }
  check_size(source);
  std::vector<Fault> faults;
  std::vector<StageOfFile> files = read_sound_stages(source, measure, hashes, faults);
  check_order(files);
  std::vector<DicStage> stages(files.size());
  std::ranges::transform(files, stages.begin(), [](StageOfFile& file) { return std::move(file.content.stage); });
  Recording recording = record_on_grid(std::move(stages), source.path, measure);
  const io::DicStageFile& first = files.front().content;
  recording.origin = first.dialect + "; " + recording.origin;
  if (!first.assumption.empty()) {
    recording.warnings.push_back(first.assumption);
  }
  for (const Fault& fault : faults) {
    recording.warnings.push_back("a stage was left out: " + fault.warning());
  }
  return recording;
}

}  // namespace sheetlab::forming
