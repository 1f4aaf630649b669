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
  std::size_t repeats = 0;  ///< That have a limit.
};

/// In order of minor strain.
using LimitCurve = std::vector<CurvePoint>;

[[nodiscard]] LimitCurve limit_curve(const CampaignResult& campaign, std::size_t method);

/// The curve at necking_levels[level]; empty unless the method is probabilistic. A geometry is left out if one of its
/// necked repeats never reaches the level, as the mean of the others would mislead.
[[nodiscard]] LimitCurve probability_curve(const CampaignResult& campaign, std::size_t method, std::size_t level);

/// For each geometry, the lower of the learned and the line-fit limit.
[[nodiscard]] LimitCurve recommended_curve(const CampaignResult& campaign);

/// What a reader should know before using the curves.
[[nodiscard]] std::vector<std::string> curve_warnings(const CampaignResult& campaign);

}  // namespace sheetlab::forming
