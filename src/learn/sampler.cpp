#include "learn/sampler.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/parallel.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::learn {
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;
namespace {

constexpr int most_degrees = 60;

/// In parts of a fixed size, so that neither their number nor their order depends on the threads.
VectorXd log_likelihoods(const Posterior& posterior, const MatrixXd& samples) {
  constexpr Index part = 96;
  VectorXd values(samples.cols());
  parallel_for((samples.cols() + part - 1) / part, [&](std::size_t k) {
    const Index first = static_cast<Index>(k) * part;
    const Index count = std::min(part, samples.cols() - first);
    values.segment(first, count) = posterior.log_likelihood(samples.middleCols(first, count));
  });
  return values;
}

class Population {
 public:
  Population(const Posterior& posterior, int size, Random& random)
      : posterior_(posterior), random_(random), log_prior_(size) {
    for (int i = 0; i < size; ++i) {
      const VectorXd sample = posterior.draw_prior(random);
      members_.conservativeResize(sample.size(), size);
      members_.col(i) = sample;
      log_prior_[i] = posterior.log_prior(sample);
    }
    log_likelihood_ = log_likelihoods(posterior, members_);
  }

  [[nodiscard]] const MatrixXd& members() const { return members_; }
  [[nodiscard]] double power() const { return power_; }
  [[nodiscard]] Index alive() const { return log_likelihood_.array().isFinite().count(); }

  /// Raises the likelihood's power as far as leaves half of the effective members, and resamples.
  /// Returns the step's share of the log evidence.
  double cool() {
    const double top = log_likelihood_.maxCoeff();
    const auto weights_for = [&](double step) -> VectorXd {
      return (step * (log_likelihood_.array() - top)).max(-700.0).exp();
    };
    const auto is_gentle = [&](double step) {
      const VectorXd weights = weights_for(step);
      return weights.sum() * weights.sum() >= 0.5 * static_cast<double>(alive()) * weights.squaredNorm();
    };
    double step = 1.0 - power_;
    while (!is_gentle(step)) {
      step *= 0.85;
    }
    power_ = step == 1.0 - power_ ? 1.0 : power_ + step;
    const VectorXd weights = weights_for(step);
    resample(weights);
    return step * top + std::log(weights.mean());
  }

  /// Metropolis moves that leave the population's own Gaussian unchanged (preconditioned Crank-Nicolson), so the many
  /// directions that are nearly Gaussian do not shorten the stride.
  void move(int moves) {
    const VectorXd centre = members_.rowwise().mean();
    MatrixXd covariance = gram((members_.colwise() - centre).transpose()) / static_cast<double>(members_.cols());
    covariance.diagonal().array() += 1e-12 + 1e-5 * covariance.diagonal().array();
    const MatrixXd factor = cholesky_factor(covariance);
    MatrixXd white = whitener(covariance) * (members_.colwise() - centre);
    for (int round = 0; round < moves; ++round) {
      MatrixXd proposed_white = white;
      for (auto member : proposed_white.colwise()) {
        const double stride = std::min(stride_ * random_.log_uniform(0.4, 2.5), 1.0);
        const double keep = std::sqrt(1.0 - stride * stride);
        std::transform(member.begin(), member.end(), member.begin(),
                       [&](double x) { return keep * x + stride * random_.normal(); });
      }
      const double accepted = accept((factor * proposed_white).colwise() + centre, proposed_white, white);
      stride_ = std::clamp(stride_ * std::exp(2.0 * (accepted - 0.3)), 0.01, 1.0);
    }
  }

 private:
  void resample(const VectorXd& weights) {
    std::vector<Index> chosen;
    const double spacing = weights.sum() / static_cast<double>(weights.size());
    double ahead = random_.uniform() * spacing - weights[0];
    for (Index i = 0; std::ssize(chosen) < weights.size(); ahead += spacing) {
      while (ahead > 0.0 && i + 1 < weights.size()) {
        ahead -= weights[++i];
      }
      chosen.push_back(i);
    }
    members_ = members_(Eigen::all, chosen).eval();
    log_prior_ = log_prior_(chosen).eval();
    log_likelihood_ = log_likelihood_(chosen).eval();
  }

  /// Returns the share of the proposals that were taken.
  double accept(const MatrixXd& proposed, const MatrixXd& proposed_white, MatrixXd& white) {
    std::vector<Index> possible;
    std::vector<double> priors;
    for (Index i = 0; i < proposed.cols(); ++i) {
      if (const double prior = posterior_.log_prior(proposed.col(i)); std::isfinite(prior)) {
        possible.push_back(i);
        priors.push_back(prior);
      }
    }
    const VectorXd likelihoods = log_likelihoods(posterior_, proposed(Eigen::all, possible));
    double taken = 0.0;
    for (Index k = 0; k < likelihoods.size(); ++k) {
      const Index i = possible[k];
      const double gain = priors[k] - log_prior_[i] + power_ * (likelihoods[k] - log_likelihood_[i]) +
                          0.5 * (proposed_white.col(i).squaredNorm() - white.col(i).squaredNorm());
      if (random_.uniform() < std::exp(gain)) {
        members_.col(i) = proposed.col(i);
        white.col(i) = proposed_white.col(i);
        log_prior_[i] = priors[k];
        log_likelihood_[i] = likelihoods[k];
        ++taken;
      }
    }
    return taken / static_cast<double>(proposed.cols());
  }

  const Posterior& posterior_;
  Random& random_;
  MatrixXd members_;
  VectorXd log_prior_;
  VectorXd log_likelihood_;
  double power_ = 0.0;
  double stride_ = 0.7;
};

}  // namespace

SamplerSummary sample_posterior(const Posterior& posterior, const SamplerOptions& options, Random& random) {
  Population population(posterior, options.population, random);
  SamplerSummary summary;
  while (population.power() < 1.0) {
    if (++summary.degrees > most_degrees || population.alive() < 2 * population.members().rows()) {
      return {.log_evidence = -HUGE_VAL};
    }
    summary.log_evidence += population.cool();
    population.move(options.moves);
  }
  summary.samples.resize(population.members().rows(), options.population * options.generations);
  for (int generation = 0; generation < options.generations; ++generation) {
    population.move(options.moves);
    summary.samples.middleCols(generation * options.population, options.population) = population.members();
  }
  return summary;
}

}  // namespace sheetlab::learn
