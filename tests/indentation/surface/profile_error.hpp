#pragma once

#include <cmath>

#include "indentation/render/analytic_indent.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {

/// Against the true shape, levelled over the same radii.
inline double rms_error_um(const measurement::Profile& profile, const AnalyticIndent& indent) {
  measurement::Profile truth = profile;
  for (std::size_t i = 0; i < truth.radius_um.size(); ++i) {
    truth.height_um[i] = indent.height_um(truth.radius_um[i]);
  }
  truth = levelled(truth);
  double sum = 0.0;
  for (std::size_t i = 0; i < truth.radius_um.size(); ++i) {
    sum += std::pow(profile.height_um[i] - truth.height_um[i], 2);
  }
  return std::sqrt(sum / static_cast<double>(truth.radius_um.size()));
}

}  // namespace sheetlab::indentation
