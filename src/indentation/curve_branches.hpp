#pragma once

#include <vector>

#include "fem/indent/smooth_branch.hpp"
#include "indentation/evidence.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// A measured branch as a polynomial in the cube root of the force, with a free depth at zero force.
class BranchFit {
 public:
  /// Uses fewer than `terms` (the constant included) if the points are few. Outliers are left out.
  BranchFit(const fem::Branch& points, int terms);

  [[nodiscard]] double depth_um(double force_n) const;
  [[nodiscard]] double slope_um_per_n(double force_n) const;
  /// The scatter from point to point.
  [[nodiscard]] double noise_um() const { return noise_um_; }
  /// The points that are no outliers.
  [[nodiscard]] const fem::Branch& kept() const { return kept_; }

 private:
  void fit(int terms);

  fem::Branch kept_;
  double scale_n_;
  std::vector<double> coefficients_;
  double noise_um_ = 0.0;
};

/// A test taken apart. Depths are as recorded; approach, holds and reloadings are left out.
struct CurveBranches {
  std::string source;
  double peak_force_n = 0.0;
  BranchFit loading;  ///< Wherever the force is higher than ever before.

  struct Unloading {
    double peak_force_n = 0.0;
    BranchFit fit;
  };
  std::vector<Unloading> unloadings;  ///< In time order.

  [[nodiscard]] double zero_um() const { return loading.depth_um(0.0); }
  /// From first contact, before any creep.
  [[nodiscard]] double peak_depth_um() const { return loading.depth_um(peak_force_n) - zero_um(); }
  /// The one from the peak, or null.
  [[nodiscard]] const Unloading* last_unloading() const;
  /// How far the tip sank while the peak force was held.
  [[nodiscard]] double creep_um() const;
};

/// Throws InputError if the test has no loading branch.
[[nodiscard]] CurveBranches split_curve(const measurement::Curve& curve);

/// Splits each curve. Throws Refusal if one's peak lies over 2 % from the rig's force or depth, or from its own force.
[[nodiscard]] std::vector<CurveBranches> split_curves(const Evidence& evidence, const measurement::Rig& rig);

}  // namespace sheetlab::indentation
