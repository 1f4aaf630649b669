#pragma once

#include <Eigen/Core>

#include "indentation/curve_branches.hpp"

/// The 15 points, as 30 numbers, that the paper's networks read.
namespace sheetlab::indentation {

/// Ten points up to the rig's peak and five down to zero force, with the zero point and any creep taken out.
/// Throws InputError if the curve has no unloading.
[[nodiscard]] Eigen::RowVectorXd curve_points(const CurveBranches& curve, const measurement::Rig& rig);

/// Points at fixed multiples of the edge radius, with heights counted from the last. The paper stops at the crest;
/// these go on over the pile-up, because a flat crest has no radius to speak of once there is noise. Throws Refusal if
/// the profile is too short.
[[nodiscard]] Eigen::RowVectorXd profile_points(const measurement::Profile& profile);

}  // namespace sheetlab::indentation
