#include "forming/simulation/simulated_test.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "forming/simulation/dic_faults.hpp"

namespace sheetlab::forming {
using fem::membrane::NakajimaRun;

NeckingTruth necking_truth(const measurement::StrainSequence& clean) {
  NeckingTruth truth{.neck = locate_neck(clean, 2)};
  const std::size_t last = clean.frames.size() - 1;
  for (std::size_t frame = 0; frame <= last; ++frame) {
    truth.rate_ratios.push_back(
        rate_ratio(clean, truth.neck, std::max<std::size_t>(frame, 1) - 1, std::min(frame + 1, last)));
    truth.path.push_back(strain_at(clean, truth.neck, frame));
  }
  truth.onset = first_lasting(truth.rate_ratios, onset_rate_ratio);
  truth.localized = first_lasting(truth.rate_ratios, localized_rate_ratio);
  return truth;
}

SimulatedTest simulate_test(const fem::membrane::NakajimaTest& test, const fem::membrane::SheetMaterial& sheet,
                            const DicOptions& dic, std::uint64_t seed) {
  dic.validate();
  const NakajimaRun run = run_nakajima(test, sheet, seed);
  if (run.end == NakajimaRun::End::diverged || run.frames.size() < 3) {
    throw Refusal({.problem = "the solver diverged, or the sheet cracked within three frames",
                   .cure = "check the flow curve, or lower --inertia"});
  }
  CleanMeasurement seen = measure(run, test, dic);
  SimulatedTest result{.truth = necking_truth(seen.sequence)};
  result.truth.fractured = run.end == NakajimaRun::End::cracked;
  Random random(seed, 1);
  // A crack outside the field of view leaves no trace in it.
  const auto [column, row] = std::pair(result.truth.neck.column, result.truth.neck.row);
  const bool on_rim = row < 2 || row >= seen.sequence.rows - 2 ||
                      (!seen.sees_free_edges && (column < 2 || column >= seen.sequence.columns - 2));
  if (result.truth.fractured && (result.truth.onset || !on_rim)) {
    add_crack_frames(seen, result.truth.neck, random);
  }
  result.stages = with_faults(std::move(seen), dic, random);
  for (measurement::DicStage& stage : result.stages) {
    stage.thickness_mm = test.blank.thickness_mm;
  }
  return result;
}

}  // namespace sheetlab::forming
