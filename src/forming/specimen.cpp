#include "forming/specimen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/repair.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t least_frames = 8;
constexpr double least_strain = 0.02;
/// In standard deviations of the noise: the growth that shows a rate, and the growth that places the neck's peak.
constexpr double readable_growth = 16.0;
constexpr double locating_growth = 40.0;
constexpr double coarsest_trained_pitch_mm = 1.0;
constexpr double highest_trained_noise = 0.003;

double typical_noise(const Specimen& specimen) {
  const std::size_t frames = specimen.sequence.frames.size();
  std::vector<double> deviations;
  for (std::size_t k = frames / 3; k + 1 < frames; k += specimen.is_history() ? 1 : 1 + frames / 10) {
    deviations.push_back(strain_noise(specimen, k));
  }
  return median(std::move(deviations));
}

void add_warnings(Specimen& specimen) {
  const StrainSequence& sequence = specimen.sequence;
  if (!specimen.crack && !specimen.is_history()) {
    specimen.warnings.emplace_back("no crack was found: the test was stopped, or it cracked outside the field");
  }
  if (const double pitch = std::max(specimen.has_field() ? sequence.pitch_x_mm : 0.0, sequence.pitch_y_mm);
      pitch > 1.02 * coarsest_trained_pitch_mm) {
    specimen.warnings.push_back(fmt::format("facets {:.2f} mm apart blur the neck, so its onset shows late", pitch));
  }
  if (specimen.noise > highest_trained_noise) {
    specimen.warnings.push_back(fmt::format("a strain noise of {:.4f} makes the onset uncertain", specimen.noise));
  }
}

}  // namespace

FrameSpan Specimen::span_around(std::size_t frame, std::size_t least_reach) const {
  for (std::size_t reach = least_reach;; ++reach) {
    const FrameSpan span{frame - std::min(frame, reach), std::min(frame + reach, last_frame())};
    if (span.to - span.from == last_frame() ||
        strain_at(sequence, neck, span.to).major - strain_at(sequence, neck, span.from).major >=
            readable_growth * noise) {
      return span;
    }
  }
}

double Specimen::final_rate_ratio() const {
  const FrameSpan span = span_around(last_frame(), 2);
  return rate_ratio(sequence, neck, span.from, span.to);
}

double Specimen::final_acceleration() const {
  const auto rate = [&](const FrameSpan& span) {
    return (strain_at(sequence, neck, span.to).major - strain_at(sequence, neck, span.from).major) /
           (sequence.frames[span.to].time_s - sequence.frames[span.from].time_s);
  };
  const auto frame_at = [&](double share) {
    const double time_s = std::lerp(sequence.frames.front().time_s, sequence.frames.back().time_s, share);
    return std::ranges::lower_bound(sequence.frames, time_s, {}, &StrainFrame::time_s) - sequence.frames.begin();
  };
  const std::size_t to = std::max<std::size_t>(frame_at(0.8), 2) - 1;
  return rate(span_around(last_frame())) / std::max(rate({std::min<std::size_t>(frame_at(0.55), to - 1), to}), 1e-12);
}

std::string Specimen::why_no_neck() const {
  const double acceleration = final_acceleration();
  if (is_history()) {
    return acceleration >= onset_rate_ratio
               ? ""
               : fmt::format("no neck: the point ends straining only {:.1f} times as fast as before", acceleration);
  }
  const double ratio = final_rate_ratio();
  return ratio >= onset_rate_ratio || (crack && ratio >= 1.5 && acceleration >= onset_rate_ratio)
             ? ""
             : fmt::format("no neck: the most strained point grows {:.1f} times as fast as its sides", ratio);
}

double strain_noise(const Specimen& specimen, std::size_t frame) {
  const StrainSequence& sequence = specimen.sequence;
  const auto time_s = [&](std::size_t k) { return sequence.frames[k].time_s; };
  const double share = (time_s(frame) - time_s(frame - 1)) / (time_s(frame + 1) - time_s(frame - 1));
  const cv::Mat1f residual =
      major_growth(sequence, frame - 1, frame) - share * major_growth(sequence, frame - 1, frame + 1);
  std::vector<double> values = values_under(residual, cv::Mat(specimen.trusted).reshape(1, sequence.rows));
  if (specimen.is_history()) {
    // A lone value has no spread, but its distance from zero tells as much.
    values.push_back(-values.front());
  }
  return robust_deviation(std::move(values)) / std::sqrt(1.0 + share * share + (1.0 - share) * (1.0 - share));
}

void locate_above_noise(Specimen& specimen) {
  const StrainSequence& sequence = specimen.sequence;
  const std::size_t last = specimen.last_frame();
  specimen.rivals.clear();
  cv::Mat1f growth;
  float peak = 0.0F;
  for (std::size_t span = 2;; span += (span + 1) / 2) {
    specimen.neck = locate_neck(sequence, span, specimen.trusted);
    growth = major_growth(sequence, last - std::min(span, last), last);
    peak = growth(specimen.neck.row, specimen.neck.column);
    if (span >= last || peak >= locating_growth * specimen.noise) {
      break;
    }
  }
  const double strain = strain_at(sequence, specimen.neck, last).major;
  for (int point = 0; point < std::ssize(specimen.trusted); ++point) {
    if (specimen.trusted[point] != 0 && growth(point) >= std::min(0.5F * peak, peak) &&
        std::abs(sequence.frames[last].major[point] - strain) <= 3.0 * specimen.noise) {
      specimen.rivals.push_back(point);
    }
  }
}

Specimen prepare_specimen(Recording recording, const std::filesystem::path& source) {
  const auto refuse_if = [&](bool refused, std::string problem, std::string cure) {
    if (refused) {
      throw Refusal({.file = source, .problem = std::move(problem), .cure = std::move(cure)});
    }
  };
  Specimen specimen{.sequence = std::move(recording.sequence), .warnings = std::move(recording.warnings)};
  StrainSequence& sequence = specimen.sequence;
  specimen.crack = specimen.is_history() ? std::nullopt : first_crack(sequence);
  sequence.frames.resize(specimen.crack ? specimen.crack->frame : sequence.frames.size());
  refuse_if(sequence.frames.size() < least_frames, fmt::format("only {} stages are intact", sequence.frames.size()),
            fmt::format("export at least {}, at 10 or more a millimetre of punch travel", least_frames));
  specimen.plane = SheetPlane::through(sequence.frames.front().positions_mm);
  for (std::size_t k = 0; k < specimen.last_frame(); ++k) {
    sequence.frames[k].positions_mm = std::vector<Position>();
  }
  specimen.trusted = specimen.is_history() ? std::vector<unsigned char>{1} : repair_lost_points(sequence);
  refuse_if(!specimen.is_history() && cv::countNonZero(specimen.trusted) < 16,
            "hardly any point lasts until the last intact stage", "check the speckle pattern");
  specimen.noise = typical_noise(specimen);
  locate_above_noise(specimen);
  refuse_if(strain_at(sequence, specimen.neck, specimen.last_frame()).major < least_strain,
            "the major strain stays below 0.02", "check the unit of the strains");
  add_warnings(specimen);
  return specimen;
}

}  // namespace sheetlab::forming
