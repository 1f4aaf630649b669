#pragma once

#include "core/random.hpp"
#include "fem/indent/indentation.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// The solver's job for a rig, at the middle of each of its ranges.
[[nodiscard]] fem::IndentJob job_for(const measurement::Rig& rig, material::FlowCurve flow);

/// The solver's job for a material, with the friction and the tip's radius anywhere in the rig's ranges.
[[nodiscard]] fem::IndentJob draw_job(const measurement::Rig& rig, const material::Voce& voce, Random& random);

/// A zinc layer; `strength` scales a typical flow curve that rises from 100 to about 200 MPa.
[[nodiscard]] fem::IndentJob::Coating zinc(double thickness_mm, double strength = 1.0);

/// The sine of the tip's slope at the estimated edge of contact.
[[nodiscard]] double edge_sine(const fem::IndentJob& job);

/// Throws Refusal unless the solver converges.
[[nodiscard]] fem::IndentSummary solve_or_refuse(const fem::IndentJob& job);

}  // namespace sheetlab::indentation
