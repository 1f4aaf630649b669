#include "indentation/surface/map_profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/surface/levelling.hpp"
#include "indentation/surface/map_search.hpp"

namespace sheetlab::indentation {
using measurement::HeightMap;
using measurement::Profile;
namespace {

constexpr double rings_a_radius = 80.0;
constexpr double reach_in_radii = 8.0;
constexpr std::size_t fewest_points_a_ring = 7;
constexpr double points_to_align = 30'000;
// More would not help: their noise is then far below any surface's waviness.
constexpr double points_to_average = 1'000'000;

/// Relative to the axis, with the tilt taken out.
struct Point {
  double x_um, y_um, radius_um, height_um;
  double misfit_um = 0.0;  ///< To its ring.
};

struct Ring {
  std::vector<Point> points;
  double radius_um = 0.0;
  double height_um = 0.0;
  double slope = 0.0;
  double scatter_um = 0.0;
};

std::vector<double> values_of(const Ring& ring, double Point::*member) {
  std::vector<double> values(ring.points.size());
  std::ranges::transform(ring.points, values.begin(), std::identity(), member);
  return values;
}

std::vector<Ring> sort_into_rings(const HeightMap& map, const MapPose& pose, double most_points) {
  const double width_um = (map.columns - 1) * map.pitch_x_um;
  const double length_um = (map.rows - 1) * map.pitch_y_um;
  const double reach_um = std::min(reach_in_radii * pose.radius_um,
                                   std::max({pose.x_um, pose.y_um, width_um - pose.x_um, length_um - pose.y_um}));
  const double area_um2 = std::min(width_um * length_um, std::numbers::pi * reach_um * reach_um);
  const int stride = 1 + static_cast<int>(std::sqrt(area_um2 / (map.pitch_x_um * map.pitch_y_um * most_points)));
  const double ring_um = pose.radius_um / rings_a_radius;
  std::vector<std::vector<Point>> bands(static_cast<std::size_t>(reach_um / ring_um));
  for (int row = 0; row < map.rows; row += stride) {
    for (int column = 0; column < map.columns; column += stride) {
      const double x_um = column * map.pitch_x_um - pose.x_um;
      const double y_um = row * map.pitch_y_um - pose.y_um;
      const double radius_um = std::sqrt(x_um * x_um + y_um * y_um);
      const auto band = static_cast<std::size_t>(radius_um / ring_um);
      if (band < bands.size() && !std::isnan(map.at(column, row))) {
        bands[band].push_back({x_um, y_um, radius_um, map.at(column, row) - pose.tilt_x * x_um - pose.tilt_y * y_um});
      }
    }
  }
  std::vector<Ring> rings(1);
  for (const std::vector<Point>& band : bands) {
    rings.back().points.insert(rings.back().points.end(), band.begin(), band.end());
    if (rings.back().points.size() >= fewest_points_a_ring) {
      rings.emplace_back();
    }
  }
  rings.pop_back();
  if (rings.size() < 8) {
    refuse_for_lack_of_indent(map.source);
  }
  return rings;
}

/// Drops the points far from the ring's own sloping line, and averages the others.
void reject_spikes(Ring& ring, double least_scatter_um) {
  const double limit_um = 4.0 * std::max(ring.scatter_um, least_scatter_um);
  std::erase_if(ring.points, [&](const Point& point) { return std::abs(point.misfit_um) > limit_um; });
  ring.radius_um = mean(values_of(ring, &Point::radius_um));
  ring.height_um = mean(values_of(ring, &Point::height_um));
  const double offset_um = mean(values_of(ring, &Point::misfit_um));
  for (Point& point : ring.points) {
    point.misfit_um -= offset_um;
  }
  ring.scatter_um = std::max(standard_deviation(values_of(ring, &Point::misfit_um)), least_scatter_um);
}

std::vector<Ring> rings_around(const HeightMap& map, const MapPose& pose, double most_points) {
  std::vector<Ring> rings = sort_into_rings(map, pose, most_points);
  for (Ring& ring : rings) {
    ring.radius_um = median(values_of(ring, &Point::radius_um));
    ring.height_um = median(values_of(ring, &Point::height_um));
  }
  std::vector<double> scatters_um;
  for (std::size_t i = 0; i < rings.size(); ++i) {
    const Ring& inner = rings[i - std::min<std::size_t>(i, 2)];
    const Ring& outer = rings[std::min(i + 2, rings.size() - 1)];
    Ring& ring = rings[i];
    ring.slope = (outer.height_um - inner.height_um) / (outer.radius_um - inner.radius_um);
    for (Point& point : ring.points) {
      point.misfit_um = point.height_um - ring.slope * point.radius_um;
    }
    const double usual_um = median(values_of(ring, &Point::misfit_um));
    for (Point& point : ring.points) {
      point.misfit_um -= usual_um;
    }
    scatters_um.push_back(ring.scatter_um = robust_deviation(values_of(ring, &Point::misfit_um)));
  }
  // A small ring's own scatter can come out far too low.
  const double least_scatter_um = std::max({median(scatters_um), map.step_um / 2, 1e-4 * pose.depth_um});
  for (Ring& ring : rings) {
    reject_spikes(ring, least_scatter_um);
  }
  return rings;
}

/// One Gauss-Newton step towards the centre and tilt that make every ring most even. Returns the centre's shift.
double improve_symmetry(const std::vector<Ring>& rings, MapPose& pose) {
  cv::Matx44d normal;
  cv::Vec4d right;
  for (const Ring& ring : rings) {
    cv::Matx44d products;
    cv::Vec4d sum;
    for (const Point& point : ring.points) {
      const double pull = -ring.slope / std::max(point.radius_um, 1e-9);
      const cv::Vec4d gradient(pull * point.x_um, pull * point.y_um, point.x_um, point.y_um);
      products += gradient * gradient.t();
      sum += gradient;
      right += gradient * point.misfit_um;
    }
    // The ring's own height is free, which matters where the border cuts it.
    normal += products - sum * sum.t() * (1.0 / static_cast<double>(ring.points.size()));
  }
  const cv::Vec4d step = normal.solve(right, cv::DECOMP_CHOLESKY);
  const double shift_um = std::hypot(step[0], step[1]);
  const double damping = std::min(1.0, 0.2 * pose.radius_um / shift_um);
  pose.x_um += damping * step[0];
  pose.y_um += damping * step[1];
  pose.tilt_x += step[2];
  pose.tilt_y += step[3];
  return shift_um;
}

/// The standard deviation between sectors of the mean height from `first_um` to `last_um`, less what noise explains.
double scatter_by_direction_um(const std::vector<Ring>& rings, double first_um, double last_um) {
  std::array<std::vector<double>, 16> sectors;
  for (const Ring& ring : rings) {
    for (std::size_t i = 0; ring.radius_um >= first_um && ring.radius_um <= last_um && i < ring.points.size(); ++i) {
      const Point& point = ring.points[i];
      const double turn = 1.0 + std::atan2(point.y_um, point.x_um) / (2.0 * std::numbers::pi);
      sectors[static_cast<std::size_t>(turn * sectors.size()) % sectors.size()].push_back(point.misfit_um);
    }
  }
  std::vector<double> means_um;
  std::vector<double> variances_um2;
  for (const std::vector<double>& sector : sectors) {
    if (sector.size() > 1) {
      means_um.push_back(mean(sector));
      variances_um2.push_back(std::pow(standard_deviation(sector), 2) / static_cast<double>(sector.size()));
    }
  }
  return means_um.empty() ? 0.0
                          : std::sqrt(std::max(std::pow(standard_deviation(means_um), 2) - mean(variances_um2), 0.0));
}

}  // namespace

Profile profile_of(const HeightMap& map) {
  MapPose pose = find_indent(map);
  for (int step = 0; step < 12; ++step) {
    if (improve_symmetry(rings_around(map, pose, points_to_align), pose) < 3e-4 * pose.radius_um && step > 0) {
      break;
    }
  }
  const std::vector<Ring> rings = rings_around(map, pose, points_to_average);
  Profile profile{.source = map.source};
  for (const Ring& ring : rings) {
    profile.radius_um.push_back(ring.radius_um);
    profile.height_um.push_back(ring.height_um);
    profile.noise_um.push_back(
        std::hypot(ring.scatter_um / std::sqrt(ring.points.size()), map.step_um / std::sqrt(12.0)));
  }
  profile = levelled(std::move(profile));

  const double radius_um = wall_radius_um(profile);
  if (std::min({pose.x_um, pose.y_um, map.columns * map.pitch_x_um - pose.x_um,
                map.rows * map.pitch_y_um - pose.y_um}) < 1.1 * radius_um) {
    refuse_for_lack_of_surroundings(map.source);
  }
  if (scatter_by_direction_um(rings, 0.6 * radius_um, 0.9 * radius_um) > -0.06 * profile.height_um.front()) {
    throw Refusal({.file = map.source,
                   .problem = "the hollow is not round",
                   .cure = "use an indent of a ball or Rockwell tip, and check the spacing along x and y"});
  }
  profile.pile_up_scatter_um = scatter_by_direction_um(rings, 1.05 * radius_um, 1.3 * radius_um);
  profile.is_ring_mean = true;
  return profile;
}

}  // namespace sheetlab::indentation
