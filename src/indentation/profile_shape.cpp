#include "indentation/profile_shape.hpp"

#include <algorithm>
#include <cmath>

#include "core/series.hpp"

namespace sheetlab::indentation {
namespace {

/// Where the profile's slope falls through `slope`: the top of height - slope * radius. Weighting the points near
/// the top places it between samples and steadies it against noise.
double turning_radius_um(const ProfileView& profile, double slope, double near_um, double softness_um) {
  const auto radii = linspace(0.6 * near_um, 1.4 * near_um, 401);
  std::vector<double> tilted(radii.size());
  std::ranges::transform(radii, tilted.begin(),
                         [&](double r) { return interpolate(profile.radius_um, profile.height_um, r) - slope * r; });
  const double top = std::ranges::max(tilted);
  double weights = 0.0;
  double sum = 0.0;
  for (std::size_t i = 0; i < radii.size(); ++i) {
    const double weight = std::exp((tilted[i] - top) / softness_um);
    weights += weight;
    sum += weight * radii[i];
  }
  return sum / weights;
}

}  // namespace

ProfileShape shape_of(const ProfileView& profile) {
  const auto [bottom_um, top_um] = std::ranges::minmax(profile.height_um);
  // The steepest chord from the bottom touches the profile at its edge.
  double chord = 0.0;
  double chord_um = 0.0;
  for (std::size_t i = 1; i < profile.radius_um.size(); ++i) {
    const double rise_um = profile.height_um[i] - bottom_um;
    if (rise_um > 0.5 * (top_um - bottom_um) && rise_um > chord * profile.radius_um[i]) {
      chord_um = profile.radius_um[i];
      chord = rise_um / chord_um;
    }
  }
  const double edge_um = turning_radius_um(profile, 0.6 * chord, chord_um, 0.008 * chord * chord_um);
  return {.edge_um = edge_um,
          .depth_um = interpolate(profile.radius_um, profile.height_um, edge_um) - bottom_um,
          .dark_radius_um = turning_radius_um(profile, std::min(0.3, 1.2 * chord), edge_um, 0.003 * chord * chord_um)};
}

Binned bin_at(std::span<const double> x, std::span<const double> y, std::span<const double> noise,
              std::span<const double> places) {
  struct Sums {
    double weight = 0.0, x = 0.0, y = 0.0;
  };
  std::vector<Sums> sums(places.size());
  const std::size_t last = places.size() - 1;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto above = std::clamp<std::size_t>(std::ranges::lower_bound(places, x[i]) - places.begin(), 1, last);
    const double share = (x[i] - places[above - 1]) / (places[above] - places[above - 1]);
    if (share > -0.5 && share < 1.5) {
      Sums& sum = sums[share < 0.5 ? above - 1 : above];
      const double weight = 1.0 / (noise[i] * noise[i]);
      sum = {sum.weight + weight, sum.x + weight * x[i], sum.y + weight * y[i]};
    }
  }
  Binned binned;
  for (std::size_t k = 0; k <= last; ++k) {
    if (sums[k].weight > 0.0) {
      binned.place.push_back(sums[k].x / sums[k].weight);
      binned.value.push_back(sums[k].y / sums[k].weight);
      binned.noise.push_back(1.0 / std::sqrt(sums[k].weight));
    }
  }
  return binned;
}

}  // namespace sheetlab::indentation
