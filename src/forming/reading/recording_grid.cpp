#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/reading/frame_maker.hpp"
#include "forming/reading/recording.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
namespace {

constexpr double most_values = 3e8;

/// The measures differ most at large strains, but the last stages may lie after the crack.
void settle_scale(const std::vector<DicStage>& stages, FrameMaker& maker) {
  std::vector<const DicStage*> unnamed;
  for (const DicStage& stage : stages) {
    if (stage.strains == DicStage::Strains::unnamed) {
      unnamed.push_back(&stage);
    }
  }
  // Early stages too small to tell their measure by their thinning need no more than their coordinates.
  const bool is_needed = 2 * unnamed.size() > stages.size();
  for (const std::size_t per_cent : {80, 60, 95, 40}) {
    if (!unnamed.empty() && !maker.has_scale()) {
      maker.match_scale(*unnamed[unnamed.size() * per_cent / 100]);
    }
  }
  if (is_needed && !maker.has_scale()) {
    maker.take_stated_scale();
  }
}

/// The travel of the fastest parts of the sheet, which follow the punch or the grip.
double travel_mm(const StrainFrame& from, const StrainFrame& to) {
  std::vector<double> distances{0.0};
  for (std::size_t node = 0; node < from.positions_mm.size(); node += 1 + from.positions_mm.size() / 300) {
    if (const double distance = distance_mm(from.positions_mm[node], to.positions_mm[node]); std::isfinite(distance)) {
      distances.push_back(distance);
    }
  }
  return quantile(std::move(distances), 0.9);
}

/// Stage numbers count as even steps, but labs record the early stages at a slower rate, which their travel shows.
void estimate_times(std::vector<StrainFrame>& frames) {
  std::vector<double> speeds;
  for (std::size_t k = 1; k < frames.size(); ++k) {
    speeds.push_back(travel_mm(frames[k - 1], frames[k]) / static_cast<double>(frames[k].stage - frames[k - 1].stage));
  }
  const std::size_t early = 3 * speeds.size() / 4;
  const double usual = speeds.empty() ? 0.0 : median({speeds.begin() + static_cast<long>(early), speeds.end()});
  frames.front().time_s = 0.0;
  for (std::size_t k = 1; k < frames.size(); ++k) {
    const bool is_slower = k <= early && usual > 0.0 && speeds[k - 1] > 3.0 * usual;
    frames[k].time_s = frames[k - 1].time_s + static_cast<double>(frames[k].stage - frames[k - 1].stage) *
                                                  (is_slower ? speeds[k - 1] / usual : 1.0);
  }
}

}  // namespace

Recording record_on_grid(std::vector<DicStage> stages, const std::filesystem::path& source,
                         std::optional<io::StrainMeasure> measure) {
  const auto count = [](const DicStage& stage) { return stage.facets.size(); };
  const std::size_t most_facets = count(*std::ranges::max_element(stages, {}, count));
  const DicStage& first =
      *std::ranges::find_if(stages, [&](const DicStage& stage) { return 2 * count(stage) >= most_facets; });
  FrameMaker maker(first, measure, source);
  Recording recording{
      .sequence = maker.grid().shape(),
      .thickness_mm = first.thickness_mm,
      .is_timed = std::ranges::all_of(stages, [](const DicStage& stage) { return stage.time_s.has_value(); })};
  StrainSequence& sequence = recording.sequence;
  if (static_cast<double>(stages.size()) * sequence.columns * sequence.rows > most_values) {
    throw InputError({.file = source,
                      .problem = "stages times points exceed 300 million",
                      .cure = "export fewer of the early stages"});
  }
  settle_scale(stages, maker);
  sequence.frames.resize(stages.size());
  parallel_for(stages.size(),
               [&](std::size_t k) { sequence.frames[k] = maker.frame_of(std::exchange(stages[k], {})); });
  recording.origin = "strains: " + maker.strain_origin();
  if (!maker.warning().empty()) {
    recording.warnings.push_back(maker.warning());
  }
  if (!recording.is_timed) {
    recording.warnings.emplace_back("the files give no times, so the stage numbers and the sheet's travel stand in");
    estimate_times(sequence.frames);
  }
  return recording;
}

}  // namespace sheetlab::forming
