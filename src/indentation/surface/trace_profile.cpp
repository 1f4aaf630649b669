#include "indentation/surface/trace_profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "core/errors.hpp"
#include "core/line_fit.hpp"
#include "core/series.hpp"
#include "indentation/surface/levelling.hpp"
#include "indentation/surface/trace_cleaning.hpp"

namespace sheetlab::indentation {
using measurement::Profile;
using measurement::Trace;
namespace {

struct Axis {
  double x_um = 0.0;
  double tilt = 0.0;
  double radius_um = 0.0;     ///< Of the indent, roughly.
  double depth_um = 0.0;      ///< Likewise.
  double asymmetry_um = 0.0;  ///< The scatter of one side about the mean of both.
};

Trace mirrored(Trace trace) {
  std::ranges::reverse(trace.x_um);
  std::ranges::reverse(trace.height_um);
  std::ranges::transform(trace.x_um, trace.x_um.begin(), std::negate());
  return trace;
}

/// Empty outside the trace and within its gaps.
std::optional<double> height_at(const Trace& trace, double x_um) {
  const auto& x = trace.x_um;
  const auto i = static_cast<std::size_t>(std::ranges::upper_bound(x, x_um) - x.begin());
  if (i == 0 || i == x.size()) {
    return std::nullopt;
  }
  const double step_um = x[i] - x[i - 1];
  const double before_um = i > 1 ? x[i - 1] - x[i - 2] : step_um;
  const double after_um = i + 1 < x.size() ? x[i + 1] - x[i] : step_um;
  if (step_um > 2.5 * std::min(before_um, after_um)) {
    return std::nullopt;
  }
  return trace.height_um[i - 1] + (trace.height_um[i] - trace.height_um[i - 1]) * (x_um - x[i - 1]) / step_um;
}

/// The hollow below the chord between the trace's ends. Empty if the trace mostly bulges above it, as one side does.
std::optional<Axis> rough_axis(const Trace& trace) {
  const auto& x = trace.x_um;
  const double tilt = (trace.height_um.back() - trace.height_um.front()) / (x.back() - x.front());
  std::vector<double> z(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    z[i] = trace.height_um[i] - trace.height_um.front() - tilt * (x[i] - x.front());
  }
  const auto [lowest, highest] = std::ranges::minmax_element(z);
  if (-*lowest <= *highest) {
    return std::nullopt;
  }
  const auto is_upper_half = [half = *lowest / 2](double height) { return height > half; };
  const std::size_t right = std::find_if(lowest, z.end() - 1, is_upper_half) - z.begin();
  const std::size_t left = z.rend() - 1 - std::find_if(std::reverse_iterator(lowest), z.rend() - 1, is_upper_half);
  return Axis{.x_um = (x[left] + x[right]) / 2,
              .tilt = tilt,
              .radius_um = (x[right] - x[left]) / std::numbers::sqrt2,
              .depth_um = -*lowest};
}

/// One Gauss-Newton step towards the axis and tilt that leave no antisymmetric part. Returns the axis' shift.
double improve_symmetry(const Trace& trace, Axis& axis) {
  const auto slope_at = [&, half_um = 0.04 * axis.radius_um](double x_um) {
    return (interpolate(trace.x_um, trace.height_um, x_um + half_um) -
            interpolate(trace.x_um, trace.height_um, x_um - half_um)) /
           (2.0 * half_um);
  };
  std::vector<double> misfits;
  std::vector<std::array<double, 2>> gradients;
  for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
    const double r_um = trace.x_um[i] - axis.x_um;
    if (const auto opposite_um = r_um > 0.0 ? height_at(trace, axis.x_um - r_um) : std::nullopt) {
      misfits.push_back(trace.height_um[i] - *opposite_um - 2.0 * axis.tilt * r_um);
      gradients.push_back({-2.0 * (slope_at(trace.x_um[i]) - axis.tilt), 2.0 * r_um});
    }
  }
  if (misfits.size() < 4) {
    refuse_for_lack_of_indent(trace.source);
  }
  std::vector<double> sizes(misfits.size());
  std::ranges::transform(misfits, sizes.begin(), [](double misfit) { return std::abs(misfit); });
  const double scatter_um = 1.4826 * median(sizes);
  // Huber's weights keep a scratch on one side from pulling the axis.
  const double knee_um = std::max(2.0 * scatter_um, 0.002 * axis.depth_um);
  double aa = 0.0, ab = 0.0, bb = 0.0, am = 0.0, bm = 0.0;
  for (std::size_t i = 0; i < misfits.size(); ++i) {
    const double weight = knee_um / std::max(knee_um, sizes[i]);
    const auto [a, b] = gradients[i];
    aa += weight * a * a;
    ab += weight * a * b;
    bb += weight * b * b;
    am += weight * a * misfits[i];
    bm += weight * b * misfits[i];
  }
  const double determinant = aa * bb - ab * ab;
  if (!(determinant > 0.0)) {
    refuse_for_lack_of_indent(trace.source);
  }
  const double shift_um = (bb * am - ab * bm) / determinant;
  axis.x_um += shift_um;
  axis.tilt += (aa * bm - ab * am) / determinant;
  axis.asymmetry_um = scatter_um / std::numbers::sqrt2;
  return shift_um;
}

/// Takes the right side's radii, and the left side's where the right has none.
Profile folded(const Trace& trace, const Axis& axis, double noise_um) {
  std::vector<std::array<double, 3>> points;
  for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
    const double r_um = trace.x_um[i] - axis.x_um;
    const auto opposite_um = height_at(trace, axis.x_um - r_um);
    if (!opposite_um) {
      points.push_back({std::abs(r_um), trace.height_um[i] - axis.tilt * r_um, noise_um});
    } else if (r_um >= 0.0) {
      points.push_back({r_um, (trace.height_um[i] + *opposite_um) / 2, noise_um / std::numbers::sqrt2});
    }
  }
  std::ranges::sort(points);
  Profile profile{.source = trace.source};
  for (const auto& [r_um, z_um, error_um] : points) {
    if (profile.radius_um.empty() || r_um > profile.radius_um.back()) {
      profile.radius_um.push_back(r_um);
      profile.height_um.push_back(z_um);
      profile.noise_um.push_back(error_um);
    }
  }
  return profile;
}

Profile from_both_sides(const CleanTrace& clean, Axis axis) {
  const Trace& trace = clean.trace;
  for (int step = 0; step < 20; ++step) {
    if (std::abs(improve_symmetry(trace, axis)) < 2e-5 * axis.radius_um && step > 0) {
      break;
    }
  }
  // Waviness and filtered noise do not show from point to point, but they do between the sides.
  Profile profile = levelled(folded(trace, axis, std::max(clean.noise_um, axis.asymmetry_um)));
  const double radius_um = wall_radius_um(profile);
  if (std::min(axis.x_um - trace.x_um.front(), trace.x_um.back() - axis.x_um) < 1.25 * radius_um) {
    refuse_for_lack_of_surroundings(trace.source);
  }
  if (axis.asymmetry_um > 0.04 * axis.depth_um + 2.0 * clean.noise_um) {
    throw Refusal({.file = trace.source,
                   .problem = "the two sides of the trace differ too much for one round indent",
                   .cure = "trace through the middle of a single indent on a flat surface"});
  }
  return profile;
}

void remove_far_tilt(Profile& profile) {
  const auto& r = profile.radius_um;
  const auto far = static_cast<std::size_t>(std::ranges::lower_bound(r, 0.6 * r.back()) - r.begin());
  const double tilt = fit_straight_line(std::span(r).subspan(far), std::span(profile.height_um).subspan(far)).slope;
  Profile upright = profile;
  for (std::size_t i = 0; i < r.size(); ++i) {
    upright.height_um[i] -= profile.height_um.back() + tilt * (r[i] - r.back());
  }
  // A smaller slope may be the tail of the pile-up itself.
  const double radius_um = wall_radius_um(upright);
  if (r.back() > 6.0 * radius_um && std::abs(tilt) * radius_um > -0.004 * upright.height_um.front()) {
    profile = std::move(upright);
  }
}

Profile from_one_side(const CleanTrace& clean) {
  const Trace trace =
      std::abs(clean.trace.x_um.back()) < std::abs(clean.trace.x_um.front()) ? mirrored(clean.trace) : clean.trace;
  Profile profile{.source = trace.source};
  for (std::size_t i = 0; i < trace.x_um.size(); ++i) {
    if (trace.x_um[i] >= 0.0) {
      profile.radius_um.push_back(trace.x_um[i]);
      profile.height_um.push_back(trace.height_um[i]);
      profile.noise_um.push_back(clean.noise_um);
    }
  }
  remove_far_tilt(profile);
  profile = levelled(std::move(profile));
  // About the axis the surface is a parabola, which rises four times as much at twice the radius.
  const double radius_um = wall_radius_um(profile);
  const double depth_um = -profile.height_um.front();
  const auto rise_um = [&](double share) {
    return interpolate(profile.radius_um, profile.height_um, share * radius_um) + depth_um;
  };
  if (profile.radius_um.front() > 0.12 * radius_um ||
      std::abs(4.0 * rise_um(0.12) - rise_um(0.24)) > 0.05 * depth_um + 20.0 * clean.noise_um) {
    throw Refusal({.file = trace.source,
                   .problem = "the trace shows one side of the indent, but its axis is not at x = 0",
                   .cure = "trace across the whole indent, or measure x from its centre"});
  }
  return profile;
}

}  // namespace

Profile profile_of(const Trace& trace) {
  CleanTrace clean = without_spikes(trace);
  std::optional<Axis> axis = rough_axis(clean.trace);
  // The longer side gives the radii, whichever way the stylus ran.
  if (axis && 2.0 * axis->x_um > clean.trace.x_um.front() + clean.trace.x_um.back()) {
    clean.trace = mirrored(std::move(clean.trace));
    axis = rough_axis(clean.trace);
  }
  return axis ? from_both_sides(clean, *axis) : from_one_side(clean);
}

}  // namespace sheetlab::indentation
