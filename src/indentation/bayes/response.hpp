#pragma once

#include <Eigen/Core>
#include <array>
#include <span>

#include "fem/indent/indentation.hpp"
#include "indentation/flow_summary.hpp"

/// The dimensionless form of an indentation test, in which one surrogate serves every size, force and modulus.
namespace sheetlab::indentation {

/// All that decides a test but the flow curve.
struct Setting {
  fem::Tip tip;
  material::Elasticity elasticity;
  double thickness_mm = 0.0;
  double edge_distance_mm = 0.0;
  double friction = 0.0;
  double force_n = 0.0;
};
[[nodiscard]] Setting setting_of(const fem::IndentJob& job, double force_n);

/// A test's inputs without dimension, and the rough lengths that its results are measured in.
struct Query {
  enum Feature {
    contact_size,
    strength,
    elastic_share,
    friction,
    poisson,
    tip_compliance,
    thinness,
    edge_nearness,
    first_stress
  };
  /// The flow curve enters as its stresses at these multiples of the indent's typical strain.
  static constexpr std::array strain_multiples{0.0, 0.015, 0.04, 0.09, 0.17, 0.3, 0.55, 1.7, 2.8, 5.0, 10.0};
  static constexpr int feature_count = first_stress + strain_multiples.size();

  Query(const Setting& setting, const StressOfStrain& law);

  Eigen::Matrix<float, feature_count, 1> features;
  double contact_um = 0.0;
  double depth_um = 0.0;
  double recovery_um = 0.0;
};

/// One thing that can be measured of a test.
struct Probe {
  enum class Kind {
    loading,    ///< The depth at a share of the peak force.
    unloading,  ///< The same on the way back.
    lasting,    ///< The second less the first, which a Rockwell tester reads at its minor force.
    height,     ///< The unloaded surface at a radius in um.
    diameter,   ///< Of a photo's dark zone.
  };
  Kind kind = Kind::loading;
  double place = 0.0;
};

/// The places at which a response is held: shares of the peak force, and multiples of the edge radius.
[[nodiscard]] std::span<const double> knots_of(Probe::Kind kind);

/// A test's curve and profile, from the solver or the surrogate.
class Response {
 public:
  static constexpr int loading_knots = 21;
  static constexpr int unloading_knots = 10;
  static constexpr int height_knots = 50;
  static constexpr int output_count = 4 + loading_knots + unloading_knots + height_knots;
  using Outputs = Eigen::Matrix<float, output_count, 1>;

  Response(const Query& query, const Eigen::Ref<const Outputs>& outputs);
  [[nodiscard]] static Outputs outputs_of(const Query& query, const fem::IndentSummary& run);

  [[nodiscard]] double value_um(const Probe& probe) const;
  void values_um(std::span<const Probe> probes, double* values) const;
  [[nodiscard]] double peak_depth_um() const { return peak_depth_um_; }
  [[nodiscard]] double edge_um() const { return edge_um_; }
  [[nodiscard]] double indent_depth_um() const { return indent_depth_um_; }

 private:
  [[nodiscard]] double value_um(const Probe& probe, int& below) const;

  Outputs outputs_;
  double peak_depth_um_;
  double recovery_um_;
  double edge_um_;
  double indent_depth_um_;
};

/// The knot below `place`, and how far it is to the next. Beyond the ends the share leaves 0 to 1.
struct KnotPair {
  int below = 0;
  double share = 0.0;
};
[[nodiscard]] KnotPair knots_around(Probe::Kind kind, double place);

}  // namespace sheetlab::indentation
