#pragma once

#include <string>
#include <vector>

#include "forming/evaluation.hpp"

namespace sheetlab::forming {

/// The mean limit of one geometry's repeats.
struct CurvePoint {
  std::string geometry;
  std::string method;
  double minor = 0.0;
  double major = 0.0;
  std::size_t repeats = 0;              ///< That have a limit.
  std::optional<double> major_scatter;  ///< Their standard deviation, if there are several.
};

/// In order of minor strain.
using LimitCurve = std::vector<CurvePoint>;

[[nodiscard]] LimitCurve limit_curve(const CampaignResult& campaign, std::size_t method);

/// The curve at necking_levels[level]; empty unless the method is probabilistic. A geometry is left out if one of its
/// necked repeats never reaches the level, as the mean of the others would mislead.
[[nodiscard]] LimitCurve probability_curve(const CampaignResult& campaign, std::size_t method, std::size_t level);

/// For each geometry the cross-section limit if most of its necked repeats have one, else the lower of the learned and
/// the line-fit limit. An onset set by hand replaces its specimen's limit, and fracture limits cap the result.
[[nodiscard]] LimitCurve recommended_curve(const CampaignResult& campaign);

/// The methods with the lowest and the highest limit of a specimen, if those lie more than 0.04 apart. The
/// cross-section method measures something else, and is left out.
struct Disagreement {
  std::size_t lowest = 0;
  std::size_t highest = 0;
  double major_spread = 0.0;
};
[[nodiscard]] std::optional<Disagreement> disagreement(const SpecimenResult& specimen,
                                                       const std::vector<std::string>& methods);

}  // namespace sheetlab::forming
