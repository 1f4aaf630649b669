#pragma once

#include "core/random.hpp"
#include "fem/indent/indentation.hpp"
#include "measurement/indent.hpp"
#include "measurement/rig.hpp"

/// A solver's result as a lab would have measured it.
namespace sheetlab::indentation {

/// Lengths are for an indent 30 um deep or deeper, and shrink in proportion for a shallower one.
struct LabErrors {
  double zero_point_um = 0.5;  ///< The greatest.
  double tilt_deg = 0.5;       ///< The greatest.
  measurement::Range compliance_nm_per_n{0.0, 10.0};
  double gain_sd = 0.003;
  double noise_um = 0.03;
  double force_noise_share = 0.02 / 120.0;
  double waviness_um = 0.02;
  double creep_share = 0.0;  ///< The greatest, of the peak depth.
  /// Smooth differences between the solver and the truth, as a share of the depth.
  double mismatch = 0.0;

  [[nodiscard]] static LabErrors none() { return {0.0, 0.0, {}, 0.0, 0.0, 0.0, 0.0}; }
};

/// With an approach, and a hold at the peak.
[[nodiscard]] measurement::Curve measure_curve(const fem::IndentSummary& run, const LabErrors& errors, Random& random);

/// A full trace, off centre.
[[nodiscard]] measurement::Trace measure_trace(const fem::IndentSummary& run, const LabErrors& errors, Random& random);

}  // namespace sheetlab::indentation
