#include "indentation/paper/paper_points.hpp"

#include <array>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {

constexpr int point_count = 15;

Eigen::RowVectorXd curve_points(const CurveBranches& curve, const measurement::Rig& rig) {
  const auto* unloading = curve.last_unloading();
  if (unloading == nullptr || std::ranges::min(unloading->fit.kept().force_n) > 0.3 * curve.peak_force_n) {
    throw InputError({.file = curve.source,
                      .problem = "the curve ends before the tip is unloaded, which the paper's network needs",
                      .cure = "export the whole test, or use --method bayes"});
  }
  const double peak_n = rig.force_n > 0.0 ? rig.force_n
                                          : curve.peak_force_n + (rig.depth_um - curve.peak_depth_um()) /
                                                                     curve.loading.slope_um_per_n(curve.peak_force_n);
  Eigen::RowVectorXd points(2 * point_count);
  for (int i = 0; i < 10; ++i) {
    points[point_count + i] = peak_n * (i + 1) / 10.0;
    points[i] = curve.loading.depth_um(points[point_count + i]) - curve.zero_um();
  }
  for (int i = 10; i < point_count; ++i) {
    const double share = (14 - i) / 5.0;
    points[point_count + i] = share * peak_n;
    points[i] =
        points[9] - unloading->fit.depth_um(curve.peak_force_n) + unloading->fit.depth_um(share * curve.peak_force_n);
  }
  return points;
}

Eigen::RowVectorXd profile_points(const measurement::Profile& profile) {
  constexpr std::array<double, point_count> places{0.1,  0.4,  0.65, 0.85, 1.0, 1.1,  1.2, 1.3,
                                                   1.42, 1.55, 1.7,  1.85, 2.0, 2.17, 2.35};
  const double edge_um = shape_of({profile.radius_um, profile.height_um}).edge_um;
  if (profile.radius_um.back() < places.back() * edge_um) {
    refuse_for_lack_of_surroundings(profile.source);
  }
  Eigen::RowVectorXd points(2 * point_count);
  for (int i = 0; i < point_count; ++i) {
    // A mean over a window, whose width does not depend on how densely the profile was sampled.
    std::vector<double> heights_um = linspace((places[i] - 0.05) * edge_um, (places[i] + 0.05) * edge_um, 25);
    for (double& value : heights_um) {
      value = interpolate(profile.radius_um, profile.height_um, value);
    }
    points[i] = mean(heights_um);
    points[point_count + i] = places[i] * edge_um;
  }
  points.head(point_count).array() -= double{points[point_count - 1]};
  return points;
}

}  // namespace sheetlab::indentation
