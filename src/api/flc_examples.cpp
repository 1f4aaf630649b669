#include "api/flc_examples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "io/frame_labels.hpp"
#include "io/json_file.hpp"

namespace sheetlab::api {
namespace fs = std::filesystem;
using forming::Example;
namespace {

/// Takes the truth that `simulate nakajima` left beside the stages, if there is any.
void add_truth(Example& example, const fs::path& path, Inputs& inputs) {
  if (!fs::exists(path)) {
    return;
  }
  io::read_json(inputs.read(path), "the truth must fit the stages; simulate the test again", [&](const Json& truth) {
    if (truth.value("schema", "") != "sheetlab.nakajima-truth/1") {
      return;
    }
    std::vector<measurement::StrainFrame>& frames = example.specimen.sequence.frames;
    for (const measurement::StrainFrame& frame : frames) {
      example.true_rate_ratios.push_back(truth.at("rate_ratios").at(frame.stage));
    }

    const Json& neck = truth.at("neck");
    example.true_neck = {
        static_cast<int>(std::clamp<double>(neck.at("index_x"), 0, example.specimen.sequence.columns - 1)),
        static_cast<int>(std::clamp<double>(neck.at("index_y"), 0, example.specimen.sequence.rows - 1)),
        neck.at("angle_rad")};
  });
}

/// Each phase stands in the middle of its range of rate ratios. Frames before the first label are homogeneous.
void add_labels(Example& example, const io::SpecimenLabels& labels) {
  constexpr std::array typical_ratios{1.2, 2.8, 9.0};
  example.true_neck.reset();
  example.true_rate_ratios.clear();
  for (const measurement::StrainFrame& frame : example.specimen.sequence.frames) {
    const auto next = labels.by_stage.upper_bound(frame.stage);
    const auto label = next == labels.by_stage.begin() ? io::FrameLabel::homogeneous : std::prev(next)->second;
    example.true_rate_ratios.push_back(typical_ratios.at(static_cast<std::size_t>(label)));
  }
}

struct Entry {
  forming::SpecimenSource source;
  Example example;
  std::vector<std::string> hashes;
  std::string error;
};

std::vector<Entry> find_entries(const std::vector<fs::path>& campaigns) {
  std::vector<Entry> entries;
  for (const fs::path& campaign : campaigns) {
    std::map<std::string, int> repeats;
    for (const forming::SpecimenSource& source : forming::find_specimens(campaign)) {
      entries.push_back(
          {source, {.campaign = campaign, .geometry = source.geometry, .repeat = ++repeats[source.geometry]}});
    }
  }
  return entries;
}

/// A label names a specimen's folder, with as many folders above it as it takes to be unique.
void apply_labels(const io::File& file, std::vector<Entry>& entries) {
  for (const auto& [name, labels] : io::read_frame_labels(file)) {
    const std::string tail = "/" + name;
    const auto is_named = [&](const Entry& entry) {
      return fs::absolute(entry.source.path).generic_string().ends_with(tail);
    };
    if (const auto count = std::ranges::count_if(entries, is_named); count != 1) {
      throw InputError({.file = file.path,
                        .line = labels.line,
                        .problem = fmt::format("{} specimens are called '{}'", count, name),
                        .cure = "name its folder, or CAMPAIGN/FOLDER where that is not unique"});
    }
    add_labels(std::ranges::find_if(entries, is_named)->example, labels);
  }
}

}  // namespace

std::vector<Example> read_examples(const TrainFlcRequest& request, Inputs& inputs, std::vector<std::string>& warnings) {
  const auto measure = io::strain_measure_named(request.strain_measure);
  std::vector<Entry> entries = find_entries(request.campaigns);
  Progress progress("reading", entries.size());
  parallel_for(entries.size(), [&](std::size_t i) {
    auto& [source, example, hashes, error] = entries[i];
    try {
      example.specimen = forming::prepare_specimen(forming::read_recording(source, measure, hashes), source.path);
      error = example.specimen.has_field() ? "" : source.path.string() + " holds sections, not fields";
    } catch (const Error& fault) {
      error = fault.what();
    }
    progress.advance();
  });
  for (auto& [source, example, hashes, error] : entries) {
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      inputs.add(source.stage_files[i], hashes[i]);
    }
    for (const std::string& warning : error.empty() ? example.specimen.warnings : std::vector{"left out: " + error}) {
      warnings.push_back(source.path.string() + ": " + warning);
    }
    if (error.empty()) {
      add_truth(example, source.path / "result.json", inputs);
    }
  }
  if (!request.labels.empty()) {
    apply_labels(inputs.read(request.labels), entries);
  }
  // Only a crack proves that the last frames of an unlabelled test are necking.
  std::erase_if(entries, [](const Entry& entry) {
    return !entry.error.empty() || (!entry.example.specimen.crack && entry.example.true_rate_ratios.empty());
  });
  if (entries.size() < 2) {
    throw InputError({.problem = "training needs at least two cracked specimens" +
                                 (warnings.empty() ? "" : " (" + warnings.front() + ")"),
                      .cure = "give more campaigns"});
  }
  std::vector<Example> shuffled;
  for (const std::size_t index : Random(request.common.seed).permutation(entries.size())) {
    shuffled.push_back(std::move(entries[index].example));
  }
  return shuffled;
}

}  // namespace sheetlab::api
