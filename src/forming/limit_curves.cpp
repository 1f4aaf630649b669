#include "forming/limit_curves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/strings.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t usual_geometries = 5;
constexpr std::size_t usual_repeats = 3;

LimitCurve in_order(const std::map<std::string, CurvePoint>& by_geometry) {
  LimitCurve curve;
  for (const auto& [geometry, point] : by_geometry) {
    curve.push_back(point);
  }
  std::ranges::stable_sort(curve, {}, &CurvePoint::minor);
  return curve;
}

LimitCurve mean_curve(const CampaignResult& campaign, std::size_t method,
                      const std::function<std::optional<Limit>(const Finding&)>& limit_of) {
  std::map<std::string, CurvePoint> points;
  std::set<std::string> incomplete;
  for (const SpecimenResult& specimen : campaign.specimens) {
    const std::string& geometry = specimen.folder.geometry;
    if (const auto limit = limit_of(specimen.findings[method])) {
      CurvePoint& point = points.try_emplace(geometry, CurvePoint{geometry, campaign.methods[method]}).first->second;
      const auto count = static_cast<double>(++point.repeats);
      point.minor += (limit->minor - point.minor) / count;
      point.major += (limit->major - point.major) / count;
    } else if (specimen.findings[method].limit) {
      incomplete.insert(geometry);
    }
  }
  std::erase_if(points, [&](const auto& entry) { return incomplete.contains(entry.first); });
  return in_order(points);
}

}  // namespace

LimitCurve limit_curve(const CampaignResult& campaign, std::size_t method) {
  return mean_curve(campaign, method, [](const Finding& finding) { return finding.limit; });
}

LimitCurve probability_curve(const CampaignResult& campaign, std::size_t method, std::size_t level) {
  return mean_curve(campaign, method, [&](const Finding& finding) {
    return finding.phases ? finding.phases->limits.at(level) : std::nullopt;
  });
}

LimitCurve recommended_curve(const CampaignResult& campaign) {
  std::map<std::string, CurvePoint> lowest;
  for (std::size_t method = 0; method < campaign.methods.size(); ++method) {
    if (!is_one_of(campaign.methods[method], "siamese line-fit")) {
      continue;
    }
    for (const CurvePoint& point : limit_curve(campaign, method)) {
      CurvePoint& kept = lowest.try_emplace(point.geometry, point).first->second;
      kept = point.major < kept.major ? point : kept;
    }
  }
  return in_order(lowest);
}

std::vector<std::string> curve_warnings(const CampaignResult& campaign) {
  std::vector<std::string> warnings;
  const LimitCurve curve = recommended_curve(campaign);
  const auto full =
      std::ranges::count_if(curve, [](const CurvePoint& point) { return point.repeats >= usual_repeats; });
  if (campaign.specimens.size() > 1 && static_cast<std::size_t>(full) < usual_geometries) {
    warnings.push_back(fmt::format("a curve should rest on {} geometries with {} limits each; this one has {}",
                                   usual_geometries, usual_repeats, full));
  }
  std::vector<std::string> unnecked;
  for (const SpecimenResult& specimen : campaign.specimens) {
    if (specimen.fractured &&
        std::ranges::none_of(specimen.findings, [](const Finding& found) { return found.limit.has_value(); })) {
      unnecked.push_back(
          fmt::format("{} at a major strain of {:.3f}", specimen.folder.name, specimen.path.back().major));
    }
  }
  if (!unnecked.empty()) {
    warnings.push_back(fmt::format("cracked with no onset found, so the curves may lie too high there: {}",
                                   fmt::join(unnecked, ", ")));
  }
  return warnings;
}

}  // namespace sheetlab::forming
