#include "indentation/bayes/calibration.hpp"

#include <cmath>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/bayes/trust.hpp"
#include "indentation/solver_job.hpp"

namespace sheetlab::indentation {
using measurement::Range;
using measurement::Rig;
namespace {

constexpr double reference_deviation = 0.015;  ///< The block's spots against its tensile test.

/// The coordinates are standard normal: friction, tip radius, and the reference's level and late hardening.
class RigPosterior : public learn::Posterior {
 public:
  RigPosterior(const Inquiry& inquiry, const material::FlowCurve& reference)
      : inquiry_(inquiry), reference_(reference) {
    for (const Observation& seen : inquiry.experiment.observations) {
      likelihoods.push_back(likelihood_of(seen, inquiry.surrogate, inquiry.rig.coating_um));
    }
  }

  [[nodiscard]] Eigen::VectorXd draw_prior(Random& random) const override {
    return Eigen::Vector4d{{random.normal(), random.normal(), random.normal(), random.normal()}};
  }
  [[nodiscard]] double log_prior(const Eigen::VectorXd& sample) const override { return -0.5 * sample.squaredNorm(); }

  [[nodiscard]] Eigen::VectorXd log_likelihood(const Eigen::MatrixXd& samples) const override {
    return summed_log_likelihood(likelihoods, predict_um(samples));
  }

  [[nodiscard]] double friction(const Eigen::VectorXd& sample) const {
    return inquiry_.rig.friction.at(normal_share(sample[0]));
  }
  [[nodiscard]] double radius_mm(const Eigen::VectorXd& sample) const {
    return inquiry_.rig.tip_radius_mm.at(normal_share(sample[1]));
  }

  [[nodiscard]] std::vector<Eigen::MatrixXd> predict_um(const Eigen::MatrixXd& samples) const {
    Setting setting = setting_of(job_for(inquiry_.rig, material::Voce{}), 0.0);
    const auto query = [&](Eigen::Index i, int test) {
      setting.force_n = inquiry_.experiment.tests[test].force_n;
      setting.friction = friction(samples.col(i));
      setting.tip.radius_mm = radius_mm(samples.col(i));
      // Past a strain of about 0.1, a tensile curve is itself extrapolated.
      return Query(setting, [&](double strain) {
        return reference_.stress_mpa(strain) * std::exp(reference_deviation * samples(2, i) +
                                                        0.03 * samples(3, i) * std::log(std::max(strain / 0.1, 1.0)));
      });
    };
    return predict_observations(inquiry_.experiment.observations, inquiry_.experiment.tests, inquiry_.surrogate,
                                samples.cols(), query);
  }

  std::vector<Likelihood> likelihoods;

 private:
  const Inquiry& inquiry_;
  const material::FlowCurve& reference_;
};

Range interval_of(const std::vector<double>& values) {
  // Four digits keep the rig file readable.
  const auto rounded = [](double value) {
    const double unit = std::pow(10.0, std::floor(std::log10(std::abs(value) + 1e-9)) - 3.0);
    return unit * std::round(value / unit);
  };
  return {rounded(quantile(values, 0.05)), rounded(quantile(values, 0.95))};
}

}  // namespace

Rig calibrate(const Evidence& evidence, const material::FlowCurve& reference, const Rig& rig,
              const Surrogate& surrogate, std::uint64_t seed) {
  Rig open = rig;
  const double radius_mm = rig.tip_radius_mm.middle();
  open.tip_radius_mm = {0.85 * radius_mm, 1.15 * radius_mm};
  open.friction = {std::max(surrogate.range(Query::friction, 0), 0.0),
                   std::min(surrogate.range(Query::friction, 1), 0.3)};
  // A frame may be several times as soft as the contact, whose compliance is about 1 / (modulus * tip radius).
  const double contact_nm_per_n = 1e6 / (rig.elasticity.modulus_mpa * radius_mm);
  open.compliance_nm_per_n = {rig.compliance_nm_per_n.low - 10.0 * contact_nm_per_n,
                              rig.compliance_nm_per_n.high + 10.0 * contact_nm_per_n};
  const Experiment experiment = gather(evidence, open);
  const Inquiry inquiry{experiment, open, surrogate};
  check_preconditions(inquiry);
  const RigPosterior posterior(inquiry, reference);
  Random random(seed);
  const Eigen::MatrixXd samples = learn::sample_posterior(posterior, {}, random).samples;
  const auto predicted_um = posterior.predict_um(samples);

  Rig found = rig;
  for (std::size_t k = 0; k < predicted_um.size(); ++k) {
    const Likelihood& likelihood = posterior.likelihoods[k];
    if (samples.cols() == 0 || likelihood.misfit(predicted_um[k].rowwise().mean()) > greatest_misfit ||
        std::abs(samples.row(2).mean()) > 3.0) {
      throw Refusal(
          {.file = experiment.observations[k].source,
           .problem = "no tip radius, compliance and friction make this fit the reference",
           .cure = "check that the indent is in the block of the tensile test, and the rig's force and modulus"});
    }
    if (const auto compliances = likelihood.draw("compliance_nm_per_n", predicted_um[k], random);
        !compliances.empty()) {
      found.compliance_nm_per_n = interval_of(compliances);
    }
  }
  std::vector<double> frictions;
  std::vector<double> radii_mm;
  for (const auto& sample : samples.colwise()) {
    frictions.push_back(posterior.friction(sample));
    radii_mm.push_back(posterior.radius_mm(sample));
  }
  if (std::abs(median(radii_mm) / radius_mm - 1.0) > 0.135) {
    throw Refusal({.problem = "the tip's radius would be 15 % or more off the rig's",
                   .cure = "check the reference and the tip; if the tip is that worn, state a nearer radius"});
  }
  found.friction = interval_of(frictions);
  found.tip_radius_mm = interval_of(radii_mm);
  return found;
}

}  // namespace sheetlab::indentation
