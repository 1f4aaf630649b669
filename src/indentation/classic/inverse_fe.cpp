#include "indentation/classic/inverse_fe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/strings.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/experiment.hpp"
#include "indentation/solver_job.hpp"
#include "learn/least_squares.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::indentation {
using measurement::Rig;
namespace {

constexpr int trial_meshes = 40;

/// A law is found as its stress at the indent's typical strain, and three numbers for its shape. Those run from 0 to 1
/// over their usual ranges.
using Shape = std::array<double, 3>;
using LawMaker = material::FlowCurve (*)(double stress_mpa, double strain, const Shape& shape, const Rig& rig);

double spread(double low, double high, double share) { return low * std::pow(high / low, share); }

material::FlowCurve make_voce(double stress_mpa, double strain, const Shape& shape, const Rig& rig) {
  material::Voce voce = voce_at(rig.prior.value_or(measurement::VocePrior{}), {0.0, shape[0], shape[1], shape[2]});
  voce = {0.0, std::max(voce.r0_mpa, 0.0), std::max(voce.r_inf_mpa, 0.0), std::max(voce.b, 1.0)};
  const double hardening_mpa = voce.stress_mpa(strain);
  const double room = std::min(0.9 * stress_mpa / hardening_mpa, 1.0);
  return material::Voce{stress_mpa - room * hardening_mpa, room * voce.r0_mpa, room * voce.r_inf_mpa, voce.b};
}

material::FlowCurve make_swift(double stress_mpa, double strain, const Shape& shape, const Rig& /*rig*/) {
  const double n = spread(0.04, 0.4, shape[0]);
  const double e0 = spread(0.001, 0.03, shape[1]);
  return material::Swift{stress_mpa / std::pow(e0 + strain, n), e0, n};
}

material::FlowCurve make_hockett_sherby(double stress_mpa, double strain, const Shape& shape, const Rig& /*rig*/) {
  material::HockettSherby law{1.0, 1.0 + spread(0.3, 2.5, shape[0]), spread(2.0, 15.0, shape[1]),
                              spread(0.5, 0.95, shape[2])};
  law.sigma0_mpa = stress_mpa / law.stress_mpa(strain);
  law.saturation_mpa *= law.sigma0_mpa;
  return law;
}

LawMaker find_law(const std::string& name) {
  constexpr std::array<std::pair<std::string_view, LawMaker>, 3> laws{
      {{"voce", make_voce}, {"swift", make_swift}, {"hockett-sherby", make_hockett_sherby}}};
  for (const auto& [known, maker] : laws) {
    if (known == lower_case(name)) {
      return maker;
    }
  }
  throw InputError(
      {.problem = fmt::format("the law '{}' is unknown", name), .cure = "use voce, swift or hockett-sherby"});
}

Figures parameters_of(const material::FlowCurve& flow) {
  if (const auto* swift = std::get_if<material::Swift>(&flow.law())) {
    return {{"swift_k_mpa", swift->k_mpa}, {"swift_e0", swift->e0}, {"swift_exponent", swift->n}};
  }
  if (const auto* law = std::get_if<material::HockettSherby>(&flow.law())) {
    return {{"hockett_sherby_sigma0_mpa", law->sigma0_mpa},
            {"hockett_sherby_saturation_mpa", law->saturation_mpa},
            {"hockett_sherby_rate", law->m},
            {"hockett_sherby_exponent", law->n}};
  }
  return {};
}

/// Its parameters are the logarithm of the stress over Tabor's, the shape, and the share of the friction's range.
class Inversion {
 public:
  Inversion(const Experiment& experiment, const Rig& rig, LawMaker make_law)
      : experiment_(experiment), rig_(rig), make_law_(make_law) {
    const Observation& first = experiment.observations.front();
    const double edge_mm = first.size.edge_um / 1e3;
    strain_ = 0.2 * std::sin(job_for(rig, material::Voce{}).tip.slope_rad(edge_mm));
    tabor_mpa_ = first.force_n / (2.8 * std::numbers::pi * edge_mm * edge_mm);
  }

  /// Holds the meshes that suit these parameters, which makes the misfit smooth around them. Other meshes show how far
  /// those are from the mean, and how much they scatter. The lab's errors count as `error_scale` of the usual ones.
  void prepare(const std::vector<double>& parameters, double error_scale) {
    mesh_radii_mm_.clear();
    for (const Experiment::Test& test : experiment_.tests) {
      fem::IndentJob free_job = job(parameters);
      free_job.force_n = test.force_n;
      mesh_radii_mm_.push_back(fem::simulate_indent(free_job).mesh_radius_mm);
    }
    std::vector<std::vector<Eigen::VectorXd>> trials(trial_meshes);
    parallel_for(trials.size(), [&](std::size_t i) {
      trials[i] = predict_um(parameters, i == 0 ? 1.0 : spread(0.93, 1.07, i / (trial_meshes - 1.0)));
    });
    const bool converges = !trials.front().empty();
    std::erase_if(trials, [](const auto& trial) { return trial.empty(); });
    likelihoods_.clear();
    for (std::size_t k = 0; k < experiment_.observations.size(); ++k) {
      const Observation& seen = experiment_.observations[k];
      Eigen::MatrixXd changes_um = Eigen::MatrixXd::Zero(seen.measured_um.size(), trial_meshes);
      for (std::size_t i = 0; converges && i < trials.size(); ++i) {
        changes_um.col(i) = trials[i][k] - trials.front()[k];
      }
      const Eigen::VectorXd shift_um = changes_um.rowwise().mean();
      Eigen::MatrixXd scatter = learn::gram((changes_um.colwise() - shift_um).transpose()) * (2.0 / trial_meshes);
      scatter.diagonal() *= 1.1;
      likelihoods_.emplace_back(seen, shift_um, scatter + (error_scale * error_scale - 1.0) * seen.covariance);
    }
  }

  [[nodiscard]] fem::IndentJob job(const std::vector<double>& p) const {
    fem::IndentJob job = job_for(rig_, make_law_(tabor_mpa_ * std::exp(p[0]), strain_, {p[1], p[2], p[3]}, rig_));
    job.friction = rig_.friction.at(p[4]);
    job.depth_mm = 0.0;
    job.force_n = experiment_.tests.front().force_n;
    return job;
  }

  /// By observation; empty if the solver fails.
  [[nodiscard]] std::vector<Eigen::VectorXd> predict_um(const std::vector<double>& parameters,
                                                        double mesh_scale = 1.0) const {
    std::vector<Eigen::VectorXd> predicted_um(experiment_.observations.size());
    fem::IndentJob test_job = job(parameters);
    for (std::size_t t = 0; t < experiment_.tests.size(); ++t) {
      const Experiment::Test& test = experiment_.tests[t];
      test_job.force_n = test.force_n;
      test_job.mesh_radius_mm = mesh_scale * mesh_radii_mm_[t];
      const fem::IndentSummary run = fem::simulate_indent(test_job);
      if (!run.converged()) {
        return {};
      }
      const Query query(setting_of(test_job, test.force_n),
                        [&](double strain) { return test_job.metal.flow.stress_mpa(strain); });
      for (const int k : test.observations) {
        const Observation& seen = experiment_.observations[k];
        predicted_um[k] = seen.pooled.empty() ? seen.predicted_um(Response(query, Response::outputs_of(query, run)))
                                              : seen.predicted_um(run);
      }
    }
    return predicted_um;
  }

  /// The misfits, then a pull towards the middle of each range, which settles what the data leave open.
  [[nodiscard]] std::vector<double> residuals(const std::vector<double>& parameters) const {
    std::vector<double> all;
    const auto predicted_um = predict_um(parameters);
    for (std::size_t k = 0; k < predicted_um.size(); ++k) {
      const Eigen::VectorXd misfits = likelihoods_[k].whitened(predicted_um[k]);
      all.insert(all.end(), misfits.begin(), misfits.end());
    }
    for (std::size_t i = 1; i < parameters.size() && !predicted_um.empty(); ++i) {
      all.push_back((parameters[i] - 0.5) * std::sqrt(12.0));
    }
    return all;
  }

  [[nodiscard]] const std::vector<Likelihood>& likelihoods() const { return likelihoods_; }

 private:
  const Experiment& experiment_;
  const Rig& rig_;
  LawMaker make_law_;
  double strain_;
  double tabor_mpa_;
  std::vector<double> mesh_radii_mm_;  ///< By test.
  std::vector<Likelihood> likelihoods_;
};

}  // namespace

IndentResult estimate_inverse_fe(const Evidence& evidence, const Rig& rig, const EstimatorOptions& options) {
  const Experiment experiment = gather(evidence, rig);
  if (std::ranges::all_of(experiment.observations, [](const Observation& seen) { return seen.probes.size() == 1; })) {
    throw InputError({.problem = "least squares cannot fix a flow curve from diameters or hardness alone",
                      .cure = "add a curve or a profile, or use --method bayes"});
  }
  if (rig.coating_um > 5e-3 * experiment.observations.front().size.edge_um) {
    throw Refusal({.problem = "least squares cannot allow for the zinc's unknown strength",
                   .cure = "grind off the zinc, or use --method bayes"});
  }
  Inversion inversion(experiment, rig, find_law(options.law));
  std::vector<learn::Parameter> parameters{
      {0.1, -0.6, 0.9}, {0.5, -0.3, 1.3}, {0.5, -0.3, 1.3}, {0.5, -0.3, 1.3}, {0.5, 0.0, 1.0}};
  learn::LeastSquaresFit fit;
  double misfit = 1.0;
  int runs = 0;
  // The differences start wide, to step over the solver's mesh noise. Data that fit better than a lab's usually do
  // are trusted more in the next round.
  for (const double step : {0.08, 0.05, 0.03, 0.03, 0.02}) {
    const double error_scale = std::clamp(misfit, 0.02, 1.0);
    std::vector<double> starts(parameters.size());
    std::ranges::transform(parameters, starts.begin(), &learn::Parameter::start);
    inversion.prepare(starts, error_scale);
    fit = learn::fit_least_squares(
        [&](const auto& p) { return inversion.residuals(p); }, parameters,
        {.difference_step = step, .tolerance = 1e-3, .most_evaluations = 90, .parallel = true});
    if (fit.residuals.empty()) {
      throw Refusal({.problem = "the solver fails for a material of this hardness",
                     .cure = "check the rig and the units, or lower the force"});
    }
    const auto points = std::ssize(fit.residuals) - std::ssize(parameters) + 1;
    misfit = error_scale * Eigen::VectorXd::Map(fit.residuals.data(), points).norm() / std::sqrt(points);
    runs += (fit.evaluations + trial_meshes + 1) * static_cast<int>(experiment.tests.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      parameters[i].start = fit.parameters[i];
    }
  }
  if (misfit > 2.5) {
    throw Refusal(
        {.problem = fmt::format("no {} law explains the evidence", options.law),
         .cure = "check the rig and that all evidence is of one material, try another --law, or use --method bayes"});
  }
  const fem::IndentJob job = inversion.job(fit.parameters);
  const double supported = probed_strain(edge_sine(job));
  IndentResult result{
      .flow = point_result(continued([&](double strain) { return job.metal.flow.stress_mpa(strain); }, supported),
                           supported, rig.elasticity.modulus_mpa),
      .diagnostics = parameters_of(job.metal.flow)};
  const auto predicted_um = inversion.predict_um(fit.parameters);
  for (std::size_t k = 0; k < predicted_um.size(); ++k) {
    inversion.likelihoods()[k].explain(predicted_um[k], result);
  }
  check_compliance(rig, result);
  result.corrections.emplace_back("friction", job.friction);
  result.diagnostics.insert(result.diagnostics.end(), {{"misfit", misfit}, {"solver_runs", runs}});
  return result;
}

}  // namespace sheetlab::indentation
