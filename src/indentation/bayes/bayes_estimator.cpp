#include "indentation/bayes/bayes_estimator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/bayes/trust.hpp"
#include "indentation/indent_model.hpp"

namespace sheetlab::indentation {
using Sample = MaterialPosterior::Sample;
namespace {

constexpr int first_moves = 6;
constexpr double greatest_r_hat = 1.03;
/// The force's calibration, and a creep that no curve shows, act on the whole flow curve alike.
constexpr double level_deviation = 0.005;

using Populations = std::vector<learn::SamplerSummary>;

/// Of two independent ones. The rival's are small, since only its evidence counts.
learn::SamplerSummary population(const MaterialPosterior& posterior, bool is_rival, std::size_t index, int moves,
                                 std::uint64_t seed) {
  Random random(seed, 2 * index + static_cast<std::size_t>(is_rival));
  return learn::sample_posterior(
      posterior, {.population = is_rival ? 300 : 600, .moves = moves, .generations = is_rival ? 1 : 3}, random);
}

double greatest(const Experiment& experiment, double Observation::*member) {
  return std::ranges::max(experiment.observations, {}, member).*member;
}

measurement::FlowResult summarise(const Inquiry& inquiry, const PosteriorFit& fit, std::uint64_t seed) {
  const Experiment& experiment = inquiry.experiment;
  double edge_um = 0.0;
  for (const Observation& seen : experiment.observations) {
    edge_um = std::max(edge_um, seen.size.edge_um);
  }
  const double supported =
      probed_strain(std::sin(fit.posterior().setting(fit.samples().col(0), 0).tip.slope_rad(edge_um / 1e3)));
  // One spot is reported as it is. The mean of several is itself uncertain; with several tests the samples show that.
  const int repeats = experiment.tests.front().repeats;
  const double spots =
      experiment.tests.size() == 1 && repeats > 1 ? experiment.scatter.deviation() / std::sqrt(repeats) : 0.0;
  const double deviation =
      std::hypot(level_deviation, spots, 1.5 * greatest(experiment, &Observation::pile_up_scatter));
  const double creep = greatest(experiment, &Observation::creep_share);

  Random random(seed, 100);
  std::vector<double> levels;
  std::vector<Continuation> onwards;
  for (Eigen::Index i = 0; i < fit.samples().cols(); ++i) {
    // The fit is to the state after the hold. A tensile test is faster than that, and slower than the loading.
    levels.push_back(std::exp(random.normal(0.0, deviation) + random.uniform() * creep));
    onwards.push_back({.swift_share = random.uniform(-0.2, 1.2), .extra_exponent = random.normal(0.0, 0.03)});
  }
  std::vector<material::Tabulated> curves(levels.size());
  parallel_for(curves.size(), [&](std::size_t i) {
    const FlexibleLaw law = fit.posterior().law(fit.samples().col(static_cast<Eigen::Index>(i)));
    curves[i] = continued([&](double strain) { return levels[i] * law.stress_mpa(strain); }, supported, onwards[i]);
  });
  return interval_result(curves, supported, inquiry.rig.elasticity.modulus_mpa);
}

void add_sampled(const std::string& name, const measurement::Range& range, const std::vector<double>& values,
                 IndentResult& result) {
  result.corrections.emplace_back(name, median(values));
  if (range.width() > 0.0 && (quantile(values, 0.8) < range.at(0.1) || quantile(values, 0.2) > range.at(0.9))) {
    result.flow.warnings.push_back(
        fmt::format("{} is at the bound of the rig's {:g} to {:g}; widen that range", name, range.low, range.high));
  }
}

void add_corrections(const Inquiry& inquiry, const PosteriorFit& fit, IndentResult& result) {
  const auto& [experiment, rig, surrogate] = inquiry;
  const MaterialPosterior& posterior = fit.posterior();
  for (int k = 0; k < std::ssize(experiment.observations); ++k) {
    posterior.likelihood(k).explain(fit.mean_prediction_um(k), result);
  }
  check_compliance(rig, result);
  add_sampled("friction", rig.friction,
              fit.values([&](const Sample& sample) { return posterior.setting(sample, 0).friction; }), result);
  if (rig.tip_radius_mm.width() > 0.0) {
    add_sampled("tip_radius_mm", rig.tip_radius_mm,
                fit.values([&](const Sample& sample) { return posterior.setting(sample, 0).tip.radius_mm; }), result);
  }
  if (const double creep = greatest(experiment, &Observation::creep_share); creep > 0.0) {
    result.corrections.emplace_back("creep_percent", 100.0 * creep);
  }
  if (experiment.scatter.is_measured()) {
    result.diagnostics.emplace_back("spot_scatter_percent", 100.0 * experiment.scatter.measured_deviation());
  }
  if (greatest(experiment, &Observation::pile_up_scatter) > 0.01) {
    result.flow.warnings.emplace_back(
        "the pile-up differs by direction, as on anisotropic sheet; the flow curve is a mean over directions, with "
        "wider intervals");
  }
  if (std::ranges::all_of(experiment.observations, [](const Observation& seen) { return seen.probes.size() == 1; })) {
    result.flow.warnings.emplace_back(
        "a diameter or hardness fixes little but the curve's level; its shape comes mostly from the prior, as the "
        "intervals show");
  }
}

}  // namespace

IndentResult estimate_bayes(const Evidence& evidence, const measurement::Rig& rig, const EstimatorOptions& options) {
  const Experiment experiment = gather(evidence, rig);
  const Inquiry inquiry{experiment, rig, options.model->surrogate_or_refuse()};
  check_preconditions(inquiry);
  const measurement::VocePrior prior = rig.prior.value_or(measurement::VocePrior{});
  const MaterialPosterior posterior(experiment, rig, prior, inquiry.surrogate, false);
  const MaterialPosterior rival(experiment, rig, widened(prior), inquiry.surrogate, true);
  int moves = first_moves;
  Populations own(2);
  Populations rivals(1);
  parallel_for(3, [&](std::size_t k) {
    (k < 2 ? own[k] : rivals[0]) = population(k < 2 ? posterior : rival, k == 2, k % 2, moves, options.seed);
  });
  PosteriorFit fit(posterior, own);
  while (fit.r_hat() > greatest_r_hat && moves < 50) {
    moves *= 3;
    parallel_for(2, [&](std::size_t k) { own[k] = population(posterior, false, k, moves, options.seed); });
    fit = {posterior, own};
  }
  // A second population matters only if the rival may win, or must explain a misfit.
  if (!(rivals[0].log_evidence < fit.log_evidence() && fit.worst_misfit().ratio <= greatest_misfit)) {
    rivals.push_back(population(rival, true, 1, first_moves, options.seed));
  }
  IndentResult result;
  check_fit(inquiry, fit, {rival, rivals}, result);
  if (fit.r_hat() > greatest_r_hat) {
    throw Refusal({.problem = "the sampler did not converge: quite different materials fit about equally",
                   .cure = "add a profile or a curve, or narrow the rig's ranges"});
  }
  const std::vector<std::string> warnings = std::move(result.flow.warnings);
  result.flow = summarise(inquiry, fit, options.seed);
  result.flow.warnings.insert(result.flow.warnings.begin(), warnings.begin(), warnings.end());
  add_corrections(inquiry, fit, result);
  return result;
}

}  // namespace sheetlab::indentation
