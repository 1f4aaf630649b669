#include "forming/evaluation.hpp"

#include <algorithm>
#include <exception>
#include <limits>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"

namespace sheetlab::forming {
namespace {

void keep_essentials(const Specimen& specimen, SpecimenResult& result) {
  const measurement::StrainSequence& sequence = specimen.sequence;
  result.warnings = specimen.warnings;
  result.fractured = specimen.fractured;
  result.noise = specimen.noise;
  result.neck = specimen.neck;
  const auto first_found =
      std::ranges::find_if(result.findings, [](const Finding& finding) { return finding.limit.has_value(); });
  const long shown_stage =
      first_found == result.findings.end() ? sequence.frames.back().stage : first_found->limit.value().stage;
  result.snapshot = {sequence.columns, sequence.rows, sequence.pitch_x_mm, sequence.pitch_y_mm};
  for (std::size_t k = 0; k < sequence.frames.size(); ++k) {
    const StrainPoint strain = strain_at(sequence, specimen.neck, k);
    result.path.push_back({sequence.frames[k].stage, strain.major, strain.minor});
    result.times_s.push_back(sequence.frames[k].time_s);
    if (sequence.frames[k].stage == shown_stage) {
      result.snapshot.frames.push_back(sequence.frames[k]);
    }
  }
  for (std::size_t point = 0; point < specimen.trusted.size(); ++point) {
    if (specimen.trusted[point] == 0) {
      result.snapshot.frames.front().major[point] = std::numeric_limits<float>::quiet_NaN();
    }
  }
}

/// Returns the first error, if a specimen had one.
std::exception_ptr evaluate_geometry(std::span<SpecimenResult> results, const std::vector<NeckingMethod>& methods,
                                     const MethodContext& context, std::optional<io::StrainMeasure> measure) {
  std::vector<Specimen> prepared(results.size());
  std::vector<std::exception_ptr> errors(results.size());
  parallel_for(results.size(), [&](std::size_t i) {
    SpecimenResult& result = results[i];
    try {
      Recording recording = read_recording(result.folder, measure, result.hashes);
      result.thickness_mm = recording.thickness_mm;
      prepared[i] = prepare_specimen(std::move(recording), result.folder.path);
    } catch (const Error& error) {
      errors[i] = std::current_exception();
      result.warnings = {std::string("left out: ") + error.what()};
      result.findings.assign(methods.size(), {.reason = "the specimen was left out"});
    }
  });
  std::vector<Specimen> repeats;
  std::vector<SpecimenResult*> places;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (!errors[i]) {
      repeats.push_back(std::move(prepared[i]));
      places.push_back(&results[i]);
    }
  }
  for (std::size_t method = 0; method < methods.size() && !repeats.empty(); ++method) {
    std::vector<Finding> findings = methods[method].find(repeats, context);
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      places[i]->findings.push_back(std::move(findings[i]));
    }
  }
  for (std::size_t i = 0; i < repeats.size(); ++i) {
    keep_essentials(repeats[i], *places[i]);
  }
  return errors.front();
}

}  // namespace

CampaignResult evaluate_campaign(const std::vector<SpecimenFolder>& folders, const std::vector<NeckingMethod>& methods,
                                 const MethodContext& context, std::optional<io::StrainMeasure> measure) {
  CampaignResult campaign;
  for (const NeckingMethod& method : methods) {
    campaign.methods.emplace_back(method.name);
  }
  for (const SpecimenFolder& folder : folders) {
    campaign.specimens.push_back({.folder = folder});
  }
  Progress progress("specimens", folders.size());
  std::exception_ptr first_error;
  for (auto first = campaign.specimens.begin(); first != campaign.specimens.end();) {
    const auto end = std::find_if(first, campaign.specimens.end(), [&](const SpecimenResult& other) {
      return other.folder.geometry != first->folder.geometry;
    });
    const std::exception_ptr error = evaluate_geometry({first, end}, methods, context, measure);
    first_error = first_error ? first_error : error;
    progress.advance(end - first);
    first = end;
  }
  if (first_error &&
      std::ranges::all_of(campaign.specimens, [](const SpecimenResult& result) { return result.path.empty(); })) {
    std::rethrow_exception(first_error);
  }
  return campaign;
}

}  // namespace sheetlab::forming
