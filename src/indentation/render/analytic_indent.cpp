#include "indentation/render/analytic_indent.hpp"

#include <cmath>

#include "core/series.hpp"

namespace sheetlab::indentation {
namespace {

double cap_height_um(const AnalyticIndent& indent, double radius_um) {
  const double sphere_um = indent.rim_radius_um * std::hypot(1.0, indent.rim_slope) / indent.rim_slope;
  return sphere_um - std::sqrt(sphere_um * sphere_um - radius_um * radius_um);
}

}  // namespace

double AnalyticIndent::cap_depth_um() const { return cap_height_um(*this, rim_radius_um); }

double AnalyticIndent::height_um(double radius_um) const {
  const double rim_um = pile_up_share * cap_depth_um();
  if (radius_um < rim_radius_um) {
    return rim_um - cap_depth_um() + cap_height_um(*this, radius_um);
  }
  // The slope runs on through the rim and turns over within a few per cent of the radius, as on a real crest.
  const double outside = radius_um / rim_radius_um - 1.0;
  constexpr double crest_width = 0.015;
  const double crest_um = rim_slope * rim_radius_um * crest_width * (1.0 - std::exp(-outside / crest_width));
  return (rim_um + crest_um) * std::exp(-outside / 0.45);
}

measurement::Profile AnalyticIndent::profile() const {
  measurement::Profile profile{.source = "analytic indent", .radius_um = linspace(0.0, 10.0 * rim_radius_um, 2001)};
  for (const double radius_um : profile.radius_um) {
    profile.height_um.push_back(height_um(radius_um));
    profile.noise_um.push_back(0.0);
  }
  return profile;
}

}  // namespace sheetlab::indentation
