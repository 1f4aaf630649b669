#pragma once

#include <Eigen/Core>
#include <string>
#include <vector>

#include "indentation/bayes/error_model.hpp"
#include "indentation/curve_branches.hpp"
#include "indentation/estimator.hpp"

namespace sheetlab::indentation {

/// An unknown of the measurement that adds value * direction to it. Being linear and Gaussian, it is integrated out
/// exactly, and no sampler has to look for it.
struct Correction {
  std::string name;
  Eigen::VectorXd direction;
  double mean = 0.0;
  double deviation = 0.0;
};

/// The measured points of one branch, which are averaged around the knots.
struct PooledPoints {
  Probe::Kind kind = Probe::Kind::loading;
  std::vector<double> place, noise_um, knots;
};

/// One kind of evidence at one force, averaged over its repeats and reduced to a few dozen numbers.
struct Observation {
  std::string source;
  double force_n = 0.0;
  std::vector<double> strengths;  ///< Of each repeat, in any unit.
  IndentSize size;
  std::vector<Probe> probes;
  std::vector<PooledPoints> pooled;  ///< Empty for a single number.
  Eigen::VectorXd measured_um;
  Eigen::MatrixXd covariance;  ///< Noise, and the smooth ways in which no real test is quite like a simulation.
  std::vector<Correction> corrections;
  double creep_share = 0.0;      ///< Of the peak depth, in the hold.
  double pile_up_scatter = 0.0;  ///< Between directions, as a share of the indent's depth.

  [[nodiscard]] Eigen::VectorXd predicted_um(const Response& response) const;
  /// A run's values at the pooled points, averaged as the measured ones were.
  [[nodiscard]] Eigen::VectorXd predicted_um(const fem::IndentSummary& run) const;
};

[[nodiscard]] Observation observe_curves(const std::vector<const CurveBranches*>& repeats, const measurement::Rig& rig);
[[nodiscard]] Observation observe_profiles(const std::vector<const ProfileEvidence*>& repeats);
[[nodiscard]] Observation observe_diameters(const std::vector<const DiameterEvidence*>& repeats);
[[nodiscard]] Observation observe_rockwell(const std::vector<const HardnessEvidence*>& repeats,
                                           const measurement::Rig& rig);

}  // namespace sheetlab::indentation
