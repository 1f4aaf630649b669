#include "learn/sampler.hpp"

#include "support/support.hpp"

namespace sheetlab::learn {
namespace {

/// A standard normal prior in five dimensions, and a measurement of the first coordinate or of its size.
class Measured : public Posterior {
 public:
  Measured(double value, double noise, bool loses_sign) : value_(value), noise_(noise), loses_sign_(loses_sign) {}

  [[nodiscard]] Eigen::VectorXd draw_prior(Random& random) const override {
    Eigen::VectorXd sample(5);
    std::generate(sample.begin(), sample.end(), [&] { return random.normal(); });
    return sample;
  }
  [[nodiscard]] double log_prior(const Eigen::VectorXd& sample) const override { return -0.5 * sample.squaredNorm(); }
  [[nodiscard]] Eigen::VectorXd log_likelihood(const Eigen::MatrixXd& samples) const override {
    const Eigen::ArrayXd first = samples.row(0);
    return -0.5 * (((loses_sign_ ? first.abs() : first) - value_) / noise_).square();
  }

 private:
  double value_;
  double noise_;
  bool loses_sign_;
};

TEST(Sampler, MatchesTheConjugatePosteriorAndItsEvidence) {
  Random random(1);
  const SamplerSummary found = sample_posterior(Measured(2.5, 0.05, false), {.population = 1500}, random);
  const double total = 1.0 + 0.05 * 0.05;
  const Eigen::ArrayXd first = found.samples.row(0);
  EXPECT_NEAR(first.mean(), 2.5 / total, 0.004);
  EXPECT_NEAR(std::sqrt((first - first.mean()).square().mean()), 0.05 / std::sqrt(total), 0.003);
  EXPECT_NEAR(found.samples.bottomRows(4).array().square().mean(), 1.0, 0.05);
  EXPECT_NEAR(found.log_evidence, std::log(0.05 / std::sqrt(total)) - 0.5 * 2.5 * 2.5 / total, 0.2);
}

TEST(Sampler, KeepsBothModes) {
  Random random(2);
  const SamplerSummary found = sample_posterior(Measured(1.0, 0.05, true), {.population = 1500}, random);
  EXPECT_NEAR((found.samples.row(0).array() > 0.0).cast<double>().mean(), 0.5, 0.08);
}

}  // namespace
}  // namespace sheetlab::learn
