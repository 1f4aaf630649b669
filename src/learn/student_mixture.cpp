#include "learn/student_mixture.hpp"

#include <Eigen/LU>
#include <boost/math/special_functions/digamma.hpp>
#include <cmath>
#include <limits>
#include <numbers>

namespace sheetlab::learn {
namespace {

using Row = Eigen::Array<double, 1, Eigen::Dynamic>;
constexpr double tiny = 1e-200;

Row squared_distances(const StudentComponent& component, const Eigen::Matrix2Xd& samples) {
  const Eigen::Matrix2Xd offsets = samples.colwise() - component.centre;
  return (offsets.array() * component.scale.inverse().lazyProduct(offsets).array()).colwise().sum();
}

Eigen::ArrayXXd weighted_densities(const StudentMixture& mixture, const Eigen::Matrix2Xd& samples) {
  Eigen::ArrayXXd densities(mixture.components.size(), samples.cols());
  for (Eigen::Index k = 0; k < densities.rows(); ++k) {
    const StudentComponent& component = mixture.components[k];
    const double freedom = component.degrees_of_freedom;
    // In two dimensions the gamma functions cancel against the degrees of freedom.
    const double peak = component.weight / (2.0 * std::numbers::pi * std::sqrt(component.scale.determinant()));
    densities.row(k) =
        tiny + peak * ((1.0 + squared_distances(component, samples) / freedom).log() * (-freedom / 2.0 - 1.0)).exp();
  }
  return densities;
}

double digamma_gap(double value) { return std::log(value) - boost::math::digamma(value); }

/// Solves ln(v / 2) - digamma(v / 2) = gap; the left side falls with v.
double degrees_of_freedom(double gap) {
  double low = 1.0;
  double high = 200.0;
  for (int halving = 0; halving < 30; ++halving) {
    const double middle = std::sqrt(low * high);
    (digamma_gap(middle / 2.0) > gap ? low : high) = middle;
  }
  return low;
}

void update(StudentComponent& component, const Eigen::Matrix2Xd& samples, const Row& membership, bool is_first,
            double least_variance) {
  const double freedom = component.degrees_of_freedom;
  // Far samples count less; that is what makes the fit robust.
  const Row trust = is_first ? Row::Ones(samples.cols()).eval()
                             : Row((freedom + 2.0) / (freedom + squared_distances(component, samples)));
  const Row weights = membership * trust + tiny;
  const double members = membership.sum() + tiny * static_cast<double>(samples.cols());
  component.weight = members / static_cast<double>(samples.cols());
  component.centre = (samples.array().rowwise() * weights).rowwise().sum() / weights.sum();
  const Eigen::Matrix2Xd offsets = (samples.colwise() - component.centre).array().rowwise() * weights.sqrt();
  component.scale = offsets.lazyProduct(offsets.transpose()) / members + least_variance * Eigen::Matrix2d::Identity();
  if (!is_first) {
    component.degrees_of_freedom = degrees_of_freedom(digamma_gap(freedom / 2.0 + 1.0) - 1.0 -
                                                      (membership * (trust.log() - trust)).sum() / members);
  }
}

}  // namespace

StudentMixture StudentMixture::fit(const Eigen::Matrix2Xd& samples, const Eigen::MatrixXd& memberships,
                                   const StudentMixtureOptions& options) {
  StudentMixture mixture{std::vector<StudentComponent>(memberships.rows())};
  Eigen::ArrayXXd shares = memberships;
  double last_likelihood = -std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < options.most_iterations; ++iteration) {
    for (Eigen::Index k = 0; k < shares.rows(); ++k) {
      update(mixture.components[k], samples, shares.row(k), iteration == 0, options.least_variance);
    }
    shares = weighted_densities(mixture, samples);
    if (options.anchored) {
      shares *= memberships.array();
    }
    const Row totals = shares.colwise().sum();
    shares.rowwise() /= totals;
    const double likelihood = totals.log().mean();
    if (std::abs(likelihood - std::exchange(last_likelihood, likelihood)) < options.tolerance) {
      break;
    }
  }
  return mixture;
}

Eigen::MatrixXd StudentMixture::memberships(const Eigen::Matrix2Xd& samples) const {
  const Eigen::ArrayXXd densities = weighted_densities(*this, samples);
  return densities.rowwise() / densities.colwise().sum();
}

}  // namespace sheetlab::learn
