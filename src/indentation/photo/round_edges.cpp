#include "indentation/photo/round_edges.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/series.hpp"
#include "indentation/photo/centre_votes.hpp"

namespace sheetlab::indentation {
namespace {

constexpr double least_radius = 6.0;
constexpr std::size_t fewest_sectors = Sectors::count / 5;
constexpr std::size_t radii_a_centre = 5;
constexpr double least_contrast = 0.05;
// On a short arc, grinding marks can look round by chance.
constexpr double least_contrast_if_cut = 0.1;
constexpr double least_share_on_circle = 0.6;
constexpr double small_radius = 20.0;
constexpr double least_share_if_small = 0.85;  // The letters of a scale bar are nearly that round.
// The contrast over one edge width against that over three: 1 for a step, 1/3 for a ramp such as a bright centre's.
constexpr double least_sharpness = 0.42;

double tolerance(double radius) { return std::max(1.0, 0.025 * radius); }

std::vector<double> over_sectors(const std::function<std::optional<double>(int)>& value_in) {
  std::vector<double> values;
  for (int sector = 0; sector < Sectors::count; ++sector) {
    if (const auto value = value_in(sector)) {
      values.push_back(*value);
    }
  }
  return values;
}

struct Candidate {
  double radius = 0.0;
  double contrast = 0.0;
};

/// Where the mean contrast peaks. A mean still shows a circle whose centre is somewhat off.
std::vector<Candidate> likely_radii(const cv::Mat1f& picture, cv::Point2d centre) {
  const double reach = 0.75 * std::max(picture.cols, picture.rows);
  const Sectors sectors(picture, centre, 0.0, reach, 1.0);
  std::vector<Candidate> all;
  for (int i = 0; least_radius * std::pow(1.02, i) < reach; ++i) {
    const double radius = least_radius * std::pow(1.02, i);
    const auto contrasts =
        over_sectors([&](int sector) { return sectors.contrast(sector, radius, edge_width(radius)); });
    all.push_back({radius, contrasts.size() >= fewest_sectors ? mean(contrasts) : 0.0});
  }
  std::vector<Candidate> peaks;
  for (std::size_t i = 1; i + 1 < all.size(); ++i) {
    const double here = all[i].contrast;
    if (std::abs(here) > 0.4 * least_contrast && here * (here - all[i - 1].contrast) >= 0.0 &&
        here * (here - all[i + 1].contrast) > 0.0) {
      peaks.push_back(all[i]);
    }
  }
  // The outermost edge matters most, however faint it is beside a reflection.
  std::ranges::sort(peaks, std::greater(), [](const Candidate& peak) { return std::abs(peak.contrast) * peak.radius; });
  peaks.resize(std::min(peaks.size(), radii_a_centre));
  return peaks;
}

/// In each visible sector, the strongest step of the given sign within 15 % of the radius.
std::vector<cv::Point2d> edge_points(const cv::Mat1f& picture, const Circle& circle, double sign) {
  const double reach = std::max(0.15 * circle.radius, 4.0);
  const double width = edge_width(circle.radius);
  const double step = std::max(0.5, circle.radius / 150.0);
  const Sectors sectors(picture, circle.centre, circle.radius - reach - 2.5 * width,
                        circle.radius + reach + 2.5 * width, step);
  std::vector<cv::Point2d> points;
  for (int sector = 0; sector < Sectors::count; ++sector) {
    if (!sectors.contrast(sector, circle.radius, width)) {
      continue;
    }
    Candidate best{.radius = circle.radius - reach};
    for (int i = 0; i * step <= 2.0 * reach; ++i) {
      const double radius = circle.radius - reach + i * step;
      // The narrow window places the edge. The wide one tells it from a glint on a rough surface.
      const double contrast = sign * (sectors.contrast(sector, radius, width).value_or(0.0) +
                                      2.0 * sectors.contrast(sector, radius, 2.5 * width).value_or(0.0));
      if (contrast > best.contrast) {
        best = {radius, contrast};
      }
    }
    points.push_back(circle.centre + best.radius * Sectors::direction(sector));
  }
  return points;
}

/// Kasa's (1976) linear fit; exact for three points.
Circle circle_through(const std::vector<cv::Point2d>& points) {
  cv::Matx33d normal;
  cv::Vec3d right;
  for (const cv::Point2d& point : points) {
    const cv::Vec3d row(2.0 * point.x, 2.0 * point.y, 1.0);
    normal += row * row.t();
    right += row * point.dot(point);
  }
  const cv::Vec3d fit = normal.solve(right, cv::DECOMP_LU);
  return {{fit[0], fit[1]}, std::sqrt(std::max(fit[2] + fit[0] * fit[0] + fit[1] * fit[1], 0.0))};
}

std::vector<cv::Point2d> points_on(const Circle& circle, std::vector<cv::Point2d> points, double limit) {
  std::erase_if(points,
                [&](cv::Point2d point) { return std::abs(cv::norm(point - circle.centre) - circle.radius) > limit; });
  return points;
}

/// The circle that most points agree on, so that dust and a scale bar have no say.
Circle consensus_circle(const std::vector<cv::Point2d>& points, double limit) {
  const std::size_t count = points.size();
  std::vector<cv::Point2d> best;
  for (std::size_t first = 0; first < count; ++first) {
    const std::size_t gap = first % 2 == 0 ? count / 3 : count / 4;
    const Circle trial =
        circle_through({points[first], points[(first + gap) % count], points[(first + 2 * gap) % count]});
    if (auto agreeing = points_on(trial, points, limit); agreeing.size() > best.size()) {
      best = std::move(agreeing);
    }
  }
  return circle_through(best);
}

std::optional<Circle> settle_on_edge(const cv::Mat1f& picture, Circle circle, double sign) {
  for (const double least_share :
       {0.35, 0.5, circle.radius < small_radius ? least_share_if_small : least_share_on_circle}) {
    const std::vector<cv::Point2d> points = edge_points(picture, circle, sign);
    if (points.size() < fewest_sectors) {
      return std::nullopt;
    }
    const double limit = tolerance(circle.radius);
    const double before = circle.radius;
    circle = consensus_circle(points, limit);
    const auto agreeing = static_cast<double>(points_on(circle, points, limit).size());
    if (agreeing < least_share * static_cast<double>(points.size()) || std::abs(circle.radius / before - 1.0) > 0.3) {
      return std::nullopt;
    }
  }
  return circle;
}

std::optional<RoundEdge> describe(const cv::Mat1f& picture, const Circle& circle) {
  const double radius = circle.radius;
  const double width = edge_width(radius);
  const Sectors sectors(picture, circle.centre, 0.0, 1.4 * radius + 3.0 * width, 1.0);
  const auto contrasts = over_sectors([&](int sector) { return sectors.contrast(sector, radius, width); });
  if (contrasts.size() < fewest_sectors) {
    return std::nullopt;
  }
  const auto level = [&](double inner, double outer) {
    return median(over_sectors([&](int sector) {
      return sectors.contrast(sector, radius, width) ? sectors.brightness(sector, inner, outer) : std::nullopt;
    }));
  };
  const double margin = std::min(
      {circle.centre.x, circle.centre.y, picture.cols - 1 - circle.centre.x, picture.rows - 1 - circle.centre.y});
  const double at_edge = level(radius, radius + width);
  const auto level_outside = [&](double inner, double outer) {
    const auto levels = over_sectors([&](int sector) { return sectors.brightness(sector, inner, outer); });
    return levels.size() < fewest_sectors ? at_edge : median(levels);
  };
  const RoundEdge edge{.circle = circle,
                       .contrast = median(contrasts),
                       .beyond = level_outside(1.3 * radius, 1.4 * radius),
                       .outside = level_outside(radius + width, radius + 2.0 * width),
                       .inside = level(radius - width, radius),
                       .deeper = level(0.77 * radius - 1.0, 0.83 * radius),
                       .middle = level(0.0, 0.3 * radius + 1.0),
                       .is_cut = margin < radius};
  const double wide_step = level(radius, radius + 3.0 * width) - level(radius - 3.0 * width, radius);
  const bool is_sharp = std::abs(at_edge - edge.inside) > least_sharpness * std::abs(wide_step);
  const bool is_clear = std::abs(edge.contrast) > (edge.is_cut ? least_contrast_if_cut : least_contrast);
  const double faintest = quantile(contrasts, edge.is_dark_inside() ? 0.15 : 0.85);
  const bool is_even = radius >= small_radius || faintest / edge.contrast > 0.6;
  return is_sharp && is_clear && is_even ? std::optional(edge) : std::nullopt;
}

}  // namespace

std::vector<RoundEdge> find_round_edges(const cv::Mat1f& picture) {
  std::vector<RoundEdge> edges;
  const auto is_known = [&](const Circle& circle, double contrast) {
    return std::ranges::any_of(edges, [&](const RoundEdge& edge) {
      const double distance =
          cv::norm(edge.circle.centre - circle.centre) + std::abs(edge.circle.radius - circle.radius);
      return edge.contrast * contrast > 0.0 && distance < 2.5 * tolerance(circle.radius);
    });
  };
  for (const cv::Point2d& centre : likely_centres(picture)) {
    for (const auto& [radius, contrast] : likely_radii(picture, centre)) {
      if (is_known({centre, radius}, contrast)) {
        continue;
      }
      const auto circle = settle_on_edge(picture, {centre, radius}, contrast > 0.0 ? 1.0 : -1.0);
      if (const auto edge = circle && !is_known(*circle, contrast) ? describe(picture, *circle) : std::nullopt) {
        edges.push_back(*edge);
      }
    }
  }
  std::ranges::sort(edges, {}, [](const RoundEdge& edge) { return edge.circle.radius; });
  return edges;
}

}  // namespace sheetlab::indentation
