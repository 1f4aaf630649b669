#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/necking_method.hpp"

namespace sheetlab::forming {

/// What is kept of a specimen once its fields are dropped.
struct SpecimenResult {
  SpecimenSource source;
  std::vector<std::string> hashes;  ///< Of its stage files.
  std::vector<std::string> warnings;
  std::vector<Finding> findings;  ///< By method.
  std::string invalid;            ///< Why it counts for no curve: unreadable, left out, or cracked in the wrong place.

  // The rest is empty where the specimen could not be read.
  std::string origin;
  std::optional<double> thickness_mm;
  std::optional<bool> fractured;  ///< Empty for the history of a point too.
  std::optional<double> crack_from_apex_mm;
  std::optional<double> final_frames_per_s;
  std::optional<Limit> manual_limit;    ///< At the onset that the user has set.
  std::optional<Limit> fracture_limit;  ///< The last intact strain of a crack with no neck.
  double noise = 0.0;
  std::array<double, 2> neck_mm{};  ///< From the grid's first point, in the undeformed sheet.
  double neck_angle_rad = 0.0;
  std::vector<Limit> path;  ///< The neck's strains in every intact stage.
  std::vector<double> times_s;
  /// A few frames of a field's major strain, with the first limit's and the last. NaN where a point is not trusted.
  measurement::StrainSequence snapshots;
  std::size_t shown_snapshot = 0;

  /// Of the first method that has them.
  [[nodiscard]] const PhaseHistory* phases() const;
  [[nodiscard]] bool has_limit() const;
};

struct CampaignResult {
  std::vector<std::string> methods;
  measurement::CampaignNotes notes;
  std::vector<SpecimenResult> specimens;  ///< Those of a geometry stand together.
};

struct EvaluationOptions {
  std::vector<NeckingMethod> methods;
  std::optional<io::StrainMeasure> measure;
  measurement::CampaignNotes notes;
  std::filesystem::path notes_file;  ///< For messages.
  std::uint64_t seed = 0;
  bool keeps_snapshots = true;
};

/// Reads and judges at most two geometries at a time, so memory does not grow with the campaign. A specimen that cannot
/// be read gets the reason in place of its limits; only if that holds for all is the first one's error thrown.
[[nodiscard]] CampaignResult evaluate_campaign(std::vector<SpecimenSource> sources, const NeckingModel& model,
                                               const EvaluationOptions& options);

}  // namespace sheetlab::forming
