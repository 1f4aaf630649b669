#pragma once

#include <span>
#include <vector>

/// Measures of a profile that do not depend on its level, for solver results and measurements alike.
namespace sheetlab::indentation {

struct ProfileView {
  std::span<const double> radius_um;
  std::span<const double> height_um;
};

struct ProfileShape {
  double edge_um = 0.0;   ///< Where the wall turns over, at about the contact radius.
  double depth_um = 0.0;  ///< From the edge to the bottom.
  /// Where the slope falls to 0.3, which is the edge of a photo's dark zone. For a wall that is hardly so steep, it is
  /// where the slope falls to 60 % of the wall's.
  double dark_radius_um = 0.0;
};
[[nodiscard]] ProfileShape shape_of(const ProfileView& profile);

/// A noisy series averaged around each of the rising `places`. Places with no point near them are left out.
struct Binned {
  std::vector<double> place;  ///< The mean of the points, which may differ from the place asked for.
  std::vector<double> value;
  std::vector<double> noise;
};
[[nodiscard]] Binned bin_at(std::span<const double> x, std::span<const double> y, std::span<const double> noise,
                            std::span<const double> places);

}  // namespace sheetlab::indentation
