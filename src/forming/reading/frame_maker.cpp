#include "forming/reading/frame_maker.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/reading/coordinate_strains.hpp"
#include "forming/sheet_shape.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
using measurement::StrainMeasure;
using measurement::StrainScale;
namespace {

constexpr std::array measure_names{"true strain", "engineering strain", "Green strain", "stretch ratios"};

std::vector<StrainScale> possible_scales(std::optional<StrainMeasure> stated) {
  using enum StrainMeasure;
  std::vector<StrainScale> scales;
  for (const StrainMeasure measure : {log, engineering, green, stretch}) {
    for (const float to_ratio : {1.0F, 1e-2F, 1e-3F, 1e-6F}) {
      if (stated.value_or(measure) == measure && (measure != stretch || to_ratio == 1.0F)) {
        scales.push_back({measure, to_ratio});
      }
    }
  }
  return scales;
}

}  // namespace

FrameMaker::FrameMaker(const DicStage& first, std::optional<StrainMeasure> stated, const std::filesystem::path& source)
    : source_(source), grid_(first, source), strains_(first.strains), stated_(stated) {
  if (first.displacements_mm.empty() && strains_ == DicStage::Strains::unnamed) {
    first_major_ = grid_.resample(first).major;
  }
  if (first.displacements_mm.empty() && strains_ == DicStage::Strains::none && first.stage > 1) {
    check_undeformed(first);
  }
}

void FrameMaker::check_undeformed(const DicStage& first) {
  const long stage = first.stage.value_or(0);
  if (first.axis_strain > 0.01 || SheetPlane::through(grid_.reference_mm()).bulge > 0.03) {
    throw InputError({.file = source_,
                      .problem = fmt::format("the first stage, {}, is deformed already, and no principal strains or "
                                             "displacements say by how much",
                                             stage),
                      .cure = "export the reference stage too"});
  }
  warning_ = fmt::format("strains are counted from stage {}, the first one given, which must be undeformed", stage);
}

/// Some systems repeat the reference coordinates in every stage, and put all motion into the displacements.
StrainFrame FrameMaker::resample(const DicStage& stage) const {
  StrainFrame frame = grid_.resample(stage);
  const auto stays = [](const Position& now, const Position& before) { return !(distance_mm(now, before) > 1e-5); };
  if (stage.displacements_mm.empty() || !std::ranges::equal(frame.positions_mm, grid_.reference_mm(), stays)) {
    return frame;
  }
  DicStage moved = stage;
  for (std::size_t i = 0; i < moved.facets.size(); ++i) {
    Position& position = moved.facets[i].position_mm;
    std::ranges::transform(position, moved.displacements_mm[i], position.begin(), std::plus());
  }
  return grid_.resample(moved);
}

void FrameMaker::match_scale(const DicStage& stage) {
  // Below this the measures differ by less than the noise.
  constexpr double least_strain = 0.03;
  StrainFrame measured = resample(stage);
  const std::vector<float> written = measured.major;
  set_strains_from_positions(grid_, measured);
  const std::vector<double> all = values_under(as_image(grid_.shape(), measured.major), {});
  const double high = all.empty() ? 0.0 : quantile(all, 0.9);
  if (high < least_strain) {
    return;
  }
  std::vector<std::pair<double, StrainScale>> misfits;
  for (const StrainScale& scale : possible_scales(stated_)) {
    std::vector<double> differences;
    for (std::size_t node = 0; node < written.size(); node += 1 + written.size() / 1500) {
      const float start = first_major_.empty() ? 0.0F : scale.true_strain(first_major_[node]);
      const double difference = scale.true_strain(written[node]) - start - measured.major[node];
      if (measured.major[node] > high / 2.0 && std::isfinite(difference)) {
        differences.push_back(difference);
      }
    }
    misfits.emplace_back(differences.size() < 5 ? HUGE_VAL : std::abs(median(differences)), scale);
  }
  std::ranges::stable_sort(misfits, {}, [](const auto& entry) { return entry.first; });
  if (misfits[0].first < 0.1 * high && misfits[0].first < misfits[1].first / 3.0) {
    scale_ = misfits[0].second;
    is_matched_ = true;
  }
}

void FrameMaker::take_stated_scale() {
  if (!stated_) {
    throw InputError({.file = source_,
                      .problem = "the files do not say which strain measure they hold, and the coordinates do not tell",
                      .cure = "give --strain-measure log, engineering or green"});
  }
  scale_ = {*stated_};
}

StrainFrame FrameMaker::frame_of(const DicStage& stage) const {
  StrainFrame frame = resample(stage);
  if (stage.strains == DicStage::Strains::unnamed && scale_) {
    for (std::size_t node = 0; node < frame.major.size(); ++node) {
      frame.major[node] = scale_->true_strain(frame.major[node]);
      frame.minor[node] = scale_->true_strain(frame.minor[node]);
    }
  } else if (stage.strains != DicStage::Strains::true_strain) {
    set_strains_from_positions(grid_, frame);
  }
  for (std::size_t node = 0; node < frame.major.size(); ++node) {
    if (!(std::abs(frame.major[node]) + std::abs(frame.minor[node]) < 3.0F)) {
      frame.major[node] = frame.minor[node] = lost;
    }
  }
  return frame;
}

std::string FrameMaker::strain_origin() const {
  if (!scale_) {
    return strains_ == DicStage::Strains::true_strain ? "as the files name them" : "computed from the coordinates";
  }
  return fmt::format("{} in units of {:g}, {}", measure_names.at(static_cast<std::size_t>(scale_->measure)),
                     scale_->to_ratio, is_matched_ ? "as the coordinates confirm" : "as the user states");
}

}  // namespace sheetlab::forming
