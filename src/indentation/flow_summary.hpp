#pragma once

#include <functional>
#include <vector>

#include "measurement/flow_result.hpp"

/// From fitted laws to a result.
namespace sheetlab::indentation {

using StressOfStrain = std::function<double(double)>;

/// The plastic strain up to which an indent feels the flow curve, for the sine of the tip's slope at the contact's
/// edge.
[[nodiscard]] constexpr double probed_strain(double edge_sine) { return 0.5 * edge_sine; }

struct Continuation {
  double swift_share = 0.5;
  double extra_exponent = 0.0;  ///< Added to the law's own log-log slope at the joint.
};

/// The law at result_strains(). Past `supported_strain` it goes on with the same slope, as a blend of a Swift law and
/// a saturating Hockett-Sherby law.
[[nodiscard]] material::Tabulated continued(const StressOfStrain& law, double supported_strain,
                                            const Continuation& onwards = {});

/// A result without intervals.
[[nodiscard]] measurement::FlowResult point_result(const material::Tabulated& curve, double supported_strain,
                                                   double modulus_mpa);

/// Medians and 90 % intervals of equally likely curves.
[[nodiscard]] measurement::FlowResult interval_result(const std::vector<material::Tabulated>& curves,
                                                      double supported_strain, double modulus_mpa);

}  // namespace sheetlab::indentation
