#include "forming/specimen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/crack.hpp"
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

/// From how far each point strays from the line between the frames before and after.
double strain_noise(const StrainSequence& sequence, const cv::Mat1b& trusted) {
  const std::vector<StrainFrame>& frames = sequence.frames;
  std::vector<double> deviations;
  for (std::size_t k = frames.size() / 3; k + 1 < frames.size(); k += 1 + frames.size() / 10) {
    const double share = (frames[k].time_s - frames[k - 1].time_s) / (frames[k + 1].time_s - frames[k - 1].time_s);
    const cv::Mat1f residual = major_growth(sequence, k - 1, k) - share * major_growth(sequence, k - 1, k + 1);
    deviations.push_back(robust_deviation(values_under(residual, trusted)) /
                         std::sqrt(1.0 + share * share + (1.0 - share) * (1.0 - share)));
  }
  return median(std::move(deviations));
}

void locate_above_noise(Specimen& specimen) {
  const StrainSequence& sequence = specimen.sequence;
  const std::size_t last = specimen.last_frame();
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
  for (int point = 0; point < std::ssize(specimen.trusted); ++point) {
    if (specimen.trusted[point] != 0 && growth(point) >= peak - 3.0 * specimen.noise) {
      specimen.rivals.push_back(point);
    }
  }
}

void add_warnings(Specimen& specimen) {
  const StrainSequence& sequence = specimen.sequence;
  if (!specimen.fractured) {
    specimen.warnings.emplace_back("no crack was found: the test was stopped, or it cracked outside the field");
  }
  if (const double pitch = std::max(sequence.pitch_x_mm, sequence.pitch_y_mm);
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

Specimen prepare_specimen(Recording recording, const std::filesystem::path& source) {
  const auto refuse_if = [&](bool refused, std::string problem, std::string cure) {
    if (refused) {
      throw Refusal({.file = source, .problem = std::move(problem), .cure = std::move(cure)});
    }
  };
  Specimen specimen{.sequence = std::move(recording.sequence), .warnings = std::move(recording.warnings)};
  StrainSequence& sequence = specimen.sequence;
  if (const auto crack = first_crack_frame(sequence)) {
    sequence.frames.resize(*crack);
    specimen.fractured = true;
  }
  refuse_if(sequence.frames.size() < least_frames, fmt::format("only {} stages are intact", sequence.frames.size()),
            fmt::format("export at least {}, at 10 or more a millimetre of punch travel", least_frames));
  specimen.trusted = repair_lost_points(sequence);
  const cv::Mat1b trusted = cv::Mat(specimen.trusted).reshape(1, sequence.rows);
  refuse_if(cv::countNonZero(trusted) < 16, "hardly any point lasts until the last intact stage",
            "check the speckle pattern");
  specimen.noise = strain_noise(sequence, trusted);
  locate_above_noise(specimen);
  refuse_if(strain_at(sequence, specimen.neck, specimen.last_frame()).major < least_strain,
            "the major strain stays below 0.02", "check the unit of the strains");
  add_warnings(specimen);
  return specimen;
}

}  // namespace sheetlab::forming
