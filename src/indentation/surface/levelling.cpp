#include "indentation/surface/levelling.hpp"

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"

namespace sheetlab::indentation {
using measurement::Profile;
namespace {

constexpr double level_from_share = 0.85;
constexpr double least_reach_in_radii = 1.6;
constexpr double least_depth_over_roughness = 8.0;
constexpr std::size_t fewest_points_inside = 4;

std::size_t first_from(const Profile& profile, double radius_um) {
  return std::ranges::lower_bound(profile.radius_um, radius_um) - profile.radius_um.begin();
}

double radius_at_height_um(const Profile& profile, double height_um) {
  const auto& z = profile.height_um;
  const auto above = std::find_if(std::ranges::min_element(z), z.end(), [&](double one) { return one > height_um; });
  if (above == z.begin() || above == z.end()) {
    return above == z.begin() ? profile.radius_um.front() : profile.radius_um.back();
  }
  const std::size_t i = above - z.begin();
  return std::lerp(profile.radius_um[i - 1], profile.radius_um[i], (height_um - z[i - 1]) / (z[i] - z[i - 1]));
}

}  // namespace

double wall_radius_um(const Profile& profile) {
  const double bottom_um = std::ranges::min(profile.height_um);
  const double half_um = radius_at_height_um(profile, 0.5 * bottom_um);
  const double quarter_um = radius_at_height_um(profile, 0.25 * bottom_um);
  // On a sphere the height is nearly linear in the radius squared.
  return std::sqrt(2.0 * quarter_um * quarter_um - half_um * half_um);
}

Profile levelled(Profile profile) {
  std::vector<double>& z = profile.height_um;
  if (z.size() < 2 * fewest_points_inside) {
    refuse_for_lack_of_indent(profile.source);
  }
  const double reach_um = profile.radius_um.back();
  const double level_um = mean(std::span(z).subspan(first_from(profile, level_from_share * reach_um)));
  for (double& height_um : z) {
    height_um -= level_um;
  }
  const double depth_um = -std::ranges::min(z);
  const double radius_um = wall_radius_um(profile);
  if (z.front() > -0.8 * depth_um || depth_um <= least_depth_over_roughness * median(profile.noise_um) ||
      first_from(profile, radius_um) < fewest_points_inside) {
    refuse_for_lack_of_indent(profile.source);
  }
  if (reach_um < least_reach_in_radii * radius_um) {
    refuse_for_lack_of_surroundings(profile.source);
  }
  const std::vector<double> outside(z.data() + first_from(profile, 1.5 * radius_um), z.data() + z.size());
  if (depth_um < least_depth_over_roughness * robust_deviation(outside)) {
    refuse_for_lack_of_indent(profile.source);
  }
  if (std::ranges::min(outside) < -0.4 * depth_um) {
    throw Refusal({.file = profile.source,
                   .problem = "there is a second hollow beside the indent",
                   .cure = "crop the measurement to one indent and its surroundings"});
  }
  return profile;
}

void refuse_for_lack_of_indent(const std::string& source) {
  throw Refusal({.file = source,
                 .problem = "no indent stands out from the surface",
                 .cure = "measure across the whole indent, with heights that rise out of the specimen"});
}

void refuse_for_lack_of_surroundings(const std::string& source) {
  throw Refusal({.file = source,
                 .problem = "the measurement shows too little surface around the indent",
                 .cure = "measure at least three indent diameters across, with the indent in the middle"});
}

}  // namespace sheetlab::indentation
