#include "forming/live.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/repair.hpp"
#include "forming/siamese/embedding.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
namespace {

constexpr std::size_t measured_frames_kept = 4;
constexpr std::size_t repaired_frames_kept = 120;
constexpr std::size_t noises_kept = 15;
/// Yielding starts in bands too, so nothing counts as a neck below this strain.
constexpr double least_neck_strain = 0.03;
/// A band of serrated flow carries about a third of this, so over such a growth the bands even out.
constexpr double steady_growth = 0.03;

template <class Frames>
void keep_last(Frames& frames, std::size_t count) {
  if (frames.size() > count) {
    frames.erase(frames.begin());
  }
}

}  // namespace

LiveTest::LiveTest(const NeckingModel& model, std::optional<measurement::StrainMeasure> stated,
                   std::filesystem::path source)
    : model_(model),
      pass_(model.network, {.reduced_precision = model.reduced_precision()}),
      stated_(stated),
      source_(std::move(source)) {
  // The libraries compile kernels and start threads at their first calls, which must not fall into a stage.
  Specimen blank{.sequence = {frame_image_shape.width, frame_image_shape.height, 1.0, 1.0}};
  const std::vector<float> zeros(frame_image_shape.width * frame_image_shape.height);
  blank.sequence.frames.resize(2, {.major = zeros, .minor = zeros});
  blank.neck = locate_neck(blank.sequence, 1);
  (void)describe(pass_, blank, {0, 1});
}

void LiveTest::start(const DicStage& first) {
  const StrainSequence& shape = maker_.emplace(first, stated_, source_).grid().shape();
  if (shape.coverage != Coverage::field) {
    throw InputError({.file = source_, .problem = "these are sections", .cure = "export full strain fields"});
  }
  measured_ = shape;
  specimen_ = {.sequence = shape};
  frames_seen_ = 0;
  last_valid_.assign(static_cast<std::size_t>(shape.columns) * shape.rows, 0);
  append(maker_->frame_of(first));
}

void LiveTest::settle_scale(const DicStage& stage) {
  constexpr int most_unmatched_stages = 5;
  FrameMaker& maker = maker_.value();
  if (stage.strains != DicStage::Strains::unnamed || maker.has_scale()) {
    return;
  }
  // Coordinates that show strain serve as well as the file's own strains, and cost less than a comparison.
  const bool stands_still = std::ranges::max(specimen_.sequence.frames.back().major) < 1e-4F;
  const auto [least, most] = std::ranges::minmax(stage.facets, {}, &DicStage::Facet::major);
  if (stands_still && most.major - least.major > 0.01F && ++unmatched_stages_ > most_unmatched_stages) {
    maker.take_stated_scale();
  }
}

void LiveTest::append(StrainFrame frame) {
  // Times only weigh the steps against each other.
  if (!measured_.frames.empty() && !(frame.time_s > measured_.frames.back().time_s)) {
    frame.time_s = measured_.frames.back().time_s + 1.0;
  }
  frame.positions_mm = std::vector<Position>();
  for (std::size_t node = 0; node < last_valid_.size(); ++node) {
    last_valid_[node] = std::isnan(frame.major[node]) ? last_valid_[node] : frames_seen_;
  }
  ++frames_seen_;
  measured_.frames.push_back(frame);
  keep_last(measured_.frames, measured_frames_kept);
  specimen_.sequence.frames.push_back(std::move(frame));
  keep_last(specimen_.sequence.frames, repaired_frames_kept);
  repair_newest_frame(specimen_.sequence);
}

Eigen::Vector3d LiveTest::phases_over(const FrameSpan& span) {
  return model_.scale.phases(describe(pass_, specimen_, span));
}

Verdict LiveTest::judge() {
  const StrainSequence& sequence = specimen_.sequence;
  const std::size_t last = specimen_.last_frame();
  specimen_.trusted = trusted_points(sequence, last_valid_, frames_seen_ - 1);
  if (last < 3 || cv::countNonZero(specimen_.trusted) < 16) {
    return {};
  }
  noises_.push_back(strain_noise(specimen_, last - 1));
  keep_last(noises_, noises_kept);
  specimen_.noise = median({noises_.begin(), noises_.end()});
  locate_above_noise(specimen_);
  const auto major_at = [&](std::size_t frame) { return strain_at(specimen_.sequence, specimen_.neck, frame).major; };
  if (major_at(last) < least_neck_strain) {
    return {};
  }
  const Eigen::Vector3d now = phases_over(specimen_.span_around(last));
  std::size_t steady_from = last - 1;
  while (steady_from > 0 && major_at(last) - major_at(steady_from) < steady_growth) {
    --steady_from;
  }
  // A neck has been forming for a while, and shows in more than one stage. A band that passes does neither.
  const double probability = std::min(now[2], 1.0 - phases_over({steady_from, last})[0]);
  const double lasting =
      std::min(probability, std::sqrt(probability * std::exchange(probability_before_, probability)));
  return {lasting >= 0.5 ? Phase::necking : now[0] < 0.5 ? Phase::transition : Phase::homogeneous, lasting};
}

Verdict LiveTest::add(const DicStage& stage) {
  if (!stage.facets.empty()) {
    settle_scale(stage);
  }
  append(maker_.value().frame_of(stage));
  if (frames_seen_ > 3 && crack_in(measured_, measured_.frames.size() - 1)) {
    verdict_.phase = Phase::fracture;
  } else if (const Verdict now = judge(); verdict_.phase == Phase::necking) {
    verdict_.necking_probability = std::max(verdict_.necking_probability, now.necking_probability);
  } else {
    verdict_ = now;
  }
  return verdict_;
}

}  // namespace sheetlab::forming
