#pragma once

#include <algorithm>
#include <vector>

#include "core/series.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

/// A profile at even steps, for the millions of look-ups that an image takes.
class RadialSurface {
 public:
  RadialSurface(const measurement::Profile& profile, double step_um, double reach_um) : step_um_(step_um) {
    for (int i = 0; i < reach_um / step_um + 2.0; ++i) {
      heights_um_.push_back(interpolate(profile.radius_um, profile.height_um, i * step_um));
    }
  }

  [[nodiscard]] double slope(double radius_um) const {
    const std::size_t i = step_below(radius_um);
    return (heights_um_[i + 1] - heights_um_[i]) / step_um_;
  }

  [[nodiscard]] double height_um(double radius_um) const {
    const std::size_t i = step_below(radius_um);
    return heights_um_[i] + slope(radius_um) * (radius_um - static_cast<double>(i) * step_um_);
  }

 private:
  [[nodiscard]] std::size_t step_below(double radius_um) const {
    return std::min(static_cast<std::size_t>(radius_um / step_um_), heights_um_.size() - 2);
  }

  double step_um_;
  std::vector<double> heights_um_;
};

}  // namespace sheetlab::indentation
