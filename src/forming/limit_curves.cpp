#include "forming/limit_curves.hpp"

#include <algorithm>
#include <functional>

#include "core/series.hpp"
#include "core/strings.hpp"

namespace sheetlab::forming {
namespace {

using Repeats = std::span<const SpecimenResult>;
using Point = std::optional<CurvePoint>;

LimitCurve by_geometry(const CampaignResult& campaign, const std::function<Point(Repeats)>& point_of) {
  LimitCurve curve;
  for (auto first = campaign.specimens.begin(); first != campaign.specimens.end();) {
    const auto end = std::find_if(first, campaign.specimens.end(), [&](const SpecimenResult& other) {
      return other.source.geometry != first->source.geometry;
    });
    if (Point point = point_of({first, end})) {
      curve.push_back(std::move(*point));
    }
    first = end;
  }
  std::ranges::stable_sort(curve, {}, &CurvePoint::minor);
  return curve;
}

Point mean_point(Repeats repeats, const std::string& method,
                 const std::function<std::optional<Limit>(const SpecimenResult&)>& limit_of) {
  std::vector<double> minors;
  std::vector<double> majors;
  for (const SpecimenResult& specimen : repeats) {
    if (const auto limit = limit_of(specimen)) {
      minors.push_back(limit->minor);
      majors.push_back(limit->major);
    }
  }
  if (majors.empty()) {
    return std::nullopt;
  }
  return CurvePoint{repeats.front().source.geometry,
                    method,
                    mean(minors),
                    mean(majors),
                    majors.size(),
                    majors.size() > 1 ? std::optional(standard_deviation(majors)) : std::nullopt};
}

Point method_point(Repeats repeats, const std::vector<std::string>& methods, std::size_t method) {
  return mean_point(repeats, methods[method], [&](const SpecimenResult& one) { return one.findings[method].limit; });
}

/// The other methods stand in only where the user has run neither of the usual ones, or neither applies.
std::optional<std::size_t> recommended_method(Repeats repeats, const std::vector<std::string>& methods) {
  const auto necked = static_cast<std::size_t>(std::ranges::count_if(repeats, &SpecimenResult::has_limit));
  std::optional<std::size_t> chosen;
  std::pair best{4, 0.0};
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (const Point point = method_point(repeats, methods, method)) {
      const int rank = methods[method] == "section"                     ? (2 * point->repeats > necked ? 0 : 3)
                       : is_one_of(methods[method], "siamese line-fit") ? 1
                                                                        : 2;
      chosen = std::pair(rank, point->major) < best ? method : chosen;
      best = std::min(best, {rank, point->major});
    }
  }
  return chosen;
}

Point recommended_point(Repeats repeats, const std::vector<std::string>& methods) {
  const auto method = recommended_method(repeats, methods);
  const auto is_manual = [](const SpecimenResult& one) { return one.manual_limit.has_value(); };
  const auto is_found = [&](const SpecimenResult& one) {
    return !is_manual(one) && method && one.findings[*method].limit;
  };
  std::string name = method && std::ranges::any_of(repeats, is_found) ? methods[*method] : "";
  name += std::ranges::none_of(repeats, is_manual) ? "" : name.empty() ? "manual" : " and manual";
  const Point necking = mean_point(repeats, name, [&](const SpecimenResult& one) {
    return is_found(one) ? one.findings[method.value()].limit : one.manual_limit;
  });
  const Point fracture = mean_point(repeats, "fracture", &SpecimenResult::fracture_limit);
  return fracture && (!necking || fracture->major < necking->major) ? fracture : necking;
}

}  // namespace

LimitCurve limit_curve(const CampaignResult& campaign, std::size_t method) {
  return by_geometry(campaign, [&](Repeats repeats) { return method_point(repeats, campaign.methods, method); });
}

LimitCurve probability_curve(const CampaignResult& campaign, std::size_t method, std::size_t level) {
  const auto at_level = [&](const SpecimenResult& one) { return one.findings[method].levels.at(level); };
  const auto falls_short = [&](const SpecimenResult& one) { return one.findings[method].limit && !at_level(one); };
  return by_geometry(campaign, [&](Repeats repeats) {
    return std::ranges::any_of(repeats, falls_short) ? std::nullopt
                                                     : mean_point(repeats, campaign.methods[method], at_level);
  });
}

LimitCurve recommended_curve(const CampaignResult& campaign) {
  return by_geometry(campaign, [&](Repeats repeats) { return recommended_point(repeats, campaign.methods); });
}

std::optional<Disagreement> disagreement(const SpecimenResult& specimen, const std::vector<std::string>& methods) {
  constexpr double usual_spread = 0.04;
  std::vector<std::pair<double, std::size_t>> limits;
  for (std::size_t method = 0; method < methods.size(); ++method) {
    if (const auto& limit = specimen.findings[method].limit; limit && methods[method] != "section") {
      limits.emplace_back(limit->major, method);
    }
  }
  std::ranges::sort(limits);
  if (limits.empty() || limits.back().first - limits.front().first <= usual_spread) {
    return std::nullopt;
  }
  return Disagreement{limits.front().second, limits.back().second, limits.back().first - limits.front().first};
}

}  // namespace sheetlab::forming
