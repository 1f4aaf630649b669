#include "forming/evaluation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "core/strings.hpp"
#include "forming/onset.hpp"
#include "forming/snapshots.hpp"
#include "forming/validity.hpp"

namespace sheetlab::forming {
using measurement::SpecimenNote;
namespace {

SpecimenNote note_on(const SpecimenSource& source, const measurement::CampaignNotes& notes) {
  const auto note = std::ranges::find(notes.specimens, lower_case(source.name), &SpecimenNote::name);
  return note == notes.specimens.end() ? SpecimenNote{} : *note;
}

void check_names(const std::vector<SpecimenSource>& sources, const EvaluationOptions& options) {
  for (const SpecimenNote& note : options.notes.specimens) {
    if (std::ranges::none_of(sources, [&](const SpecimenSource& one) { return lower_case(one.name) == note.name; })) {
      throw InputError({.file = options.notes_file,
                        .line = note.line,
                        .problem = fmt::format("there is no specimen '{}'", note.name),
                        .cure = "use the name of its folder"});
    }
  }
}

std::optional<Limit> manual_limit(const Specimen& specimen, const SpecimenResult& result,
                                  const EvaluationOptions& options) {
  const SpecimenNote note = note_on(result.source, options.notes);
  if (!note.onset_stage || !result.invalid.empty()) {
    return std::nullopt;
  }
  const auto& frames = specimen.sequence.frames;
  const auto frame = std::ranges::find(frames, *note.onset_stage, &measurement::StrainFrame::stage);
  if (frame == frames.end()) {
    throw InputError({.file = options.notes_file,
                      .line = note.line,
                      .problem = fmt::format("{} has no intact stage {}", result.source.name, *note.onset_stage),
                      .cure = fmt::format("name one from {} to {}", frames.front().stage, frames.back().stage)});
  }
  return limit_at(specimen, static_cast<double>(frame - frames.begin()));
}

void keep_essentials(const Specimen& specimen, const EvaluationOptions& options, int snapshot_side,
                     SpecimenResult& result) {
  const measurement::StrainSequence& sequence = specimen.sequence;
  result.manual_limit = manual_limit(specimen, result, options);
  Neck neck = specimen.neck;
  if (specimen.crack && result.invalid.empty() && !result.has_limit() && !specimen.why_no_neck().empty()) {
    neck = crack_origin(specimen);
    const auto [major, minor] = strain_at(sequence, neck, specimen.last_frame());
    result.fracture_limit = {sequence.frames.back().stage, major, minor};
  }
  result.neck_mm = {neck.column * sequence.pitch_x_mm, neck.row * sequence.pitch_y_mm};
  result.neck_angle_rad = neck.angle_rad;
  for (std::size_t k = 0; k < sequence.frames.size(); ++k) {
    const StrainPoint strain = strain_at(sequence, neck, k);
    result.path.push_back({sequence.frames[k].stage, strain.major, strain.minor});
    result.times_s.push_back(sequence.frames[k].time_s);
  }
  long shown_stage = sequence.frames.back().stage;
  for (std::size_t method = result.findings.size(); method-- > 0;) {
    const Finding& finding = result.findings[method];
    shown_stage = finding.limit ? finding.limit->stage : shown_stage;
    if (!finding.note.empty()) {
      result.warnings.push_back(fmt::format("{}: {}", options.methods[method].name, finding.note));
    }
  }
  if (specimen.has_field() && snapshot_side > 0) {
    result.snapshots = take_snapshots(specimen, shown_stage, snapshot_side);
    const auto& frames = result.snapshots.frames;
    result.shown_snapshot = std::ranges::find(frames, shown_stage, &measurement::StrainFrame::stage) - frames.begin();
  }
}

Specimen read_specimen(const EvaluationOptions& options, SpecimenResult& result) {
  Recording recording = read_recording(result.source, options.measure, result.hashes);
  result.thickness_mm = recording.thickness_mm;
  result.origin = recording.origin;
  const bool is_timed = recording.is_timed;
  Specimen specimen = prepare_specimen(std::move(recording), result.source.path);
  const auto& frames = specimen.sequence.frames;
  if (is_timed) {
    result.final_frames_per_s = 5.0 / (frames.back().time_s - frames[frames.size() - 6].time_s);
  }
  result.warnings = specimen.warnings;
  result.fractured = specimen.is_history() ? std::nullopt : std::optional(specimen.crack.has_value());
  result.noise = specimen.noise;
  result.crack_from_apex_mm = crack_from_apex_mm(specimen);
  result.invalid = why_invalid(specimen, options.notes.apex_share * options.notes.punch_diameter_mm);
  return specimen;
}

std::exception_ptr first_of(const std::vector<std::exception_ptr>& errors) {
  const auto first = std::ranges::find_if(errors, [](const std::exception_ptr& error) { return error != nullptr; });
  return first == errors.end() ? nullptr : *first;
}

/// Returns the first error, if a specimen had one.
std::exception_ptr evaluate_geometry(std::span<SpecimenResult> results, const NeckingModel& model,
                                     const EvaluationOptions& options, int snapshot_side) {
  std::vector<std::optional<Specimen>> prepared(results.size());
  std::vector<std::exception_ptr> errors(results.size());
  parallel_for(results.size(), [&](std::size_t i) {
    try {
      if (const auto reason = note_on(results[i].source, options.notes).left_out) {
        results[i].invalid = "left out by the user: " + *reason;
      } else {
        prepared[i] = read_specimen(options, results[i]);
      }
    } catch (const Error& error) {
      errors[i] = std::current_exception();
      Fault fault = error.fault();
      fault.file = fault.file.lexically_relative(results[i].source.path.parent_path());
      results[i].invalid = "left out: " + fault.message();
    }
  });
  std::vector<Specimen> repeats;
  std::vector<SpecimenResult*> places;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].invalid.empty()) {
      repeats.push_back(std::move(prepared[i]).value());
      places.push_back(&results[i]);
      continue;
    }
    results[i].warnings.push_back(results[i].invalid);
    results[i].findings.assign(options.methods.size(), {.reason = results[i].invalid});
    if (prepared[i]) {
      keep_essentials(prepared[i].value(), options, snapshot_side, results[i]);
    }
  }
  for (std::size_t method = 0; method < options.methods.size() && !repeats.empty(); ++method) {
    std::vector<Finding> findings = options.methods[method].find(repeats, {model, options.seed, options.notes.section});
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      places[i]->findings.push_back(std::move(findings[i]));
    }
  }
  for (std::size_t i = 0; i < repeats.size(); ++i) {
    keep_essentials(repeats[i], options, snapshot_side, *places[i]);
  }
  return first_of(errors);
}

std::vector<std::span<SpecimenResult>> by_geometry(std::vector<SpecimenResult>& specimens) {
  // More repeats than these add nothing to a mixture, and would all be in memory at once.
  constexpr std::ptrdiff_t most_repeats_at_once = 6;
  std::vector<std::span<SpecimenResult>> groups;
  for (auto first = specimens.begin(); first != specimens.end(); first += std::ssize(groups.back())) {
    groups.emplace_back(first, std::find_if(first, first + std::min(specimens.end() - first, most_repeats_at_once),
                                            [&](const SpecimenResult& other) {
                                              return other.source.geometry != first->source.geometry;
                                            }));
  }
  return groups;
}

/// A second geometry keeps the threads busy while the first has a step that only one can take, if memory allows.
std::size_t groups_at_once(const std::vector<std::span<SpecimenResult>>& groups) {
  constexpr std::uintmax_t modest_bytes = 1'000'000'000;
  for (const auto& group : groups) {
    std::uintmax_t bytes = 0;
    for (const SpecimenResult& specimen : group) {
      bytes += specimen.source.bytes;
    }
    if (bytes > modest_bytes) {
      return 1;
    }
  }
  return 2;
}

}  // namespace

const PhaseHistory* SpecimenResult::phases() const {
  const auto found = std::ranges::find_if(findings, [](const Finding& finding) { return finding.phases.has_value(); });
  return found == findings.end() ? nullptr : &found->phases.value();
}

bool SpecimenResult::has_limit() const {
  return manual_limit ||
         std::ranges::any_of(findings, [](const Finding& finding) { return finding.limit.has_value(); });
}

CampaignResult evaluate_campaign(std::vector<SpecimenSource> sources, const NeckingModel& model,
                                 const EvaluationOptions& options) {
  check_names(sources, options);
  CampaignResult campaign{.notes = options.notes};
  for (const NeckingMethod& method : options.methods) {
    campaign.methods.emplace_back(method.name);
  }
  for (SpecimenSource& source : sources) {
    campaign.specimens.push_back({.source = std::move(source)});
  }
  Progress progress("specimens", campaign.specimens.size());
  const std::vector<std::span<SpecimenResult>> groups = by_geometry(campaign.specimens);
  std::vector<std::exception_ptr> errors(groups.size());
  const int snapshot_side = options.keeps_snapshots ? snapshot_points_a_side(campaign.specimens.size()) : 0;
  parallel_for(
      groups.size(),
      [&](std::size_t k) {
        errors[k] = evaluate_geometry(groups[k], model, options, snapshot_side);
        progress.advance(groups[k].size());
      },
      groups_at_once(groups));
  const std::exception_ptr first_error = first_of(errors);
  if (first_error &&
      std::ranges::all_of(campaign.specimens, [](const SpecimenResult& result) { return result.path.empty(); })) {
    std::rethrow_exception(first_error);
  }
  return campaign;
}

}  // namespace sheetlab::forming
