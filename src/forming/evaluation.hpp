#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/necking_method.hpp"

namespace sheetlab::forming {

/// What is kept of a specimen once its fields are dropped.
struct SpecimenResult {
  SpecimenFolder folder;
  std::vector<std::string> hashes;  ///< Of its stage files.
  std::vector<std::string> warnings;
  std::vector<Finding> findings;  ///< By method.

  // The rest is empty where the specimen could not be evaluated.
  std::optional<double> thickness_mm;
  bool fractured = false;
  double noise = 0.0;
  Neck neck;
  std::vector<Limit> path;  ///< The neck's strains in every intact stage.
  std::vector<double> times_s;
  /// One frame: that of the first limit found, else the last. NaN where a point is not trusted.
  measurement::StrainSequence snapshot;
};

struct CampaignResult {
  std::vector<std::string> methods;
  std::vector<SpecimenResult> specimens;  ///< Those of a geometry stand together.
};

/// Reads and judges one geometry at a time, so memory does not grow with the campaign. A specimen that cannot be read
/// gets the reason in place of its limits; only if that holds for all is the first one's error thrown.
[[nodiscard]] CampaignResult evaluate_campaign(const std::vector<SpecimenFolder>& folders,
                                               const std::vector<NeckingMethod>& methods, const MethodContext& context,
                                               std::optional<io::StrainMeasure> measure);

}  // namespace sheetlab::forming
