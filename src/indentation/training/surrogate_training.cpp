#include "indentation/training/surrogate_training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/bayes/error_model.hpp"
#include "indentation/solver_job.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::indentation {
using Eigen::MatrixXd;
using Eigen::VectorXd;
namespace {

struct Case {
  fem::IndentJob job;
  Query query;
  Response::Outputs outputs;

  [[nodiscard]] Response response() const { return {query, outputs}; }
};

/// Empty if the run failed, or left hardly an indent.
std::optional<Case> case_of(const fem::IndentJob& job, const fem::IndentSummary& run) {
  if (!run.converged() || -run.height_um.front() < 0.3 * run.peak_depth_um()) {
    return std::nullopt;
  }
  const Query query(setting_of(job, run.peak_force_n()),
                    [&](double strain) { return job.metal.flow.stress_mpa(strain); });
  const Case found{job, query, Response::outputs_of(query, run)};
  return found.outputs.allFinite() ? std::optional(found) : std::nullopt;
}

/// One error a row. The worst 3 % come from the rim of the range, and would widen every interval.
MatrixXd typical(const std::vector<VectorXd>& errors) {
  if (errors.size() < 5) {
    throw Refusal(
        {.problem = "too few runs succeed to measure the model's error", .cure = "raise --runs, or lower the force"});
  }
  std::vector<double> norms(errors.size());
  std::ranges::transform(errors, norms.begin(), [](const VectorXd& error) { return error.norm(); });
  const double limit = quantile(norms, 0.97);
  MatrixXd rows(std::ranges::count_if(norms, [&](double norm) { return norm <= limit; }), error_knots);
  for (std::size_t i = 0, row = 0; i < errors.size(); ++i) {
    if (norms[i] <= limit) {
      rows.row(row++) = errors[i];
    }
  }
  return rows;
}

MatrixXd moments(const MatrixXd& rows) { return learn::gram(rows) / static_cast<double>(rows.rows()); }

using Cases = std::span<const Case>;

struct Pair {
  const Case* before;
  Case after;
};

/// Solves the first `count` cases again with a change.
std::vector<Pair> solve_changed(Cases cases, std::size_t count, const TrainingOptions& options,
                                const std::function<void(const Case&, fem::IndentJob&)>& change) {
  std::vector<fem::IndentJob> jobs;
  for (const Case& one : cases.first(std::min(count, cases.size()))) {
    change(one, jobs.emplace_back(one.job));
  }
  const auto runs = solve_all(jobs, options.store);
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (auto changed = case_of(jobs[i], runs[i])) {
      pairs.push_back({&cases[i], std::move(*changed)});
    }
  }
  return pairs;
}

std::vector<Pair> solve_finer(Cases cases, std::size_t count, const TrainingOptions& options) {
  return solve_changed(cases, count, options, [](const Case& /*coarse*/, fem::IndentJob& job) { job.refinement = 2; });
}

struct Columns {
  explicit Columns(Cases cases)
      : features(Query::feature_count, cases.size()), outputs(Response::output_count, cases.size()) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      features.col(i) = cases[i].query.features;
      outputs.col(i) = cases[i].outputs;
    }
  }
  Eigen::MatrixXf features;
  Eigen::MatrixXf outputs;
};

void add_figures(const std::string& name, const std::vector<VectorXd>& errors, Figures& figures) {
  MatrixXd rows(errors.size(), error_knots);
  for (std::size_t i = 0; i < errors.size(); ++i) {
    rows.row(i) = errors[i];
  }
  const auto rms_percent = [&](int first, int count) {
    return 100.0 * std::sqrt(rows.middleCols(first, count).array().square().mean());
  };
  figures.emplace_back(name + "_peak_depth_percent", rms_percent(Response::loading_knots - 1, 1));
  figures.emplace_back(name + "_profile_percent",
                       rms_percent(Response::loading_knots + Response::unloading_knots, Response::height_knots));
  figures.emplace_back(name + "_diameter_percent", 0.5 * rms_percent(error_knots - 1, 1));
}

/// Learns from the many coarse runs, then takes the mesh's bias out with the few fine ones.
void fit_network(Cases cases, const TrainingOptions& options, Surrogate& surrogate) {
  const auto [features, outputs] = Columns(cases);
  surrogate.range.resize(Query::feature_count, 2);
  for (int feature = 0; feature < Query::feature_count; ++feature) {
    const std::vector<double> values(features.row(feature).begin(), features.row(feature).end());
    surrogate.range.row(feature) << quantile(values, 0.001), quantile(values, 0.999);
  }
  Random random(options.seed + 1);
  surrogate.network =
      learn::train_regression(features, outputs, {.steps = 5000 + 8 * static_cast<int>(cases.size())}, random);
  std::vector<Case> fine;
  for (Pair& pair : solve_finer(cases, std::max(options.runs / 40, 12), options)) {
    fine.push_back(std::move(pair.after));
  }
  const Columns better(fine);
  surrogate.network.adapt(better.features, better.outputs, 30.0);
}

void measure_errors(Cases unseen, const TrainingOptions& options, SurrogateTraining& training) {
  std::vector<VectorXd> own_errors;
  std::vector<VectorXd> mesh_errors;
  for (const auto& [coarse, fine] : solve_finer(unseen, std::max(options.runs / 120, 24), options)) {
    own_errors.push_back(relative_error(fine.response(), training.surrogate.predict({fine.query}).front()));
    mesh_errors.push_back(relative_error(fine.response(), coarse->response()));
  }
  // A third refinement moves a result by a third of the second. Taking more than that leaves room for other solvers.
  training.surrogate.error_moments = moments(typical(own_errors)) + 0.5 * moments(typical(mesh_errors));
  add_figures("surrogate", own_errors, training.errors);
  add_figures("default_mesh", mesh_errors, training.errors);
}

void measure_zinc(const std::vector<Case>& cases, const TrainingOptions& options, Surrogate& surrogate) {
  Random random(options.seed + 2);
  // Zinc is found on steel, which is the stiffer of the metals drawn.
  const double steel_mpa = std::ranges::max(cases, {}, [](const Case& one) {
                             return one.job.metal.elasticity.modulus_mpa;
                           }).job.metal.elasticity.modulus_mpa;
  std::vector<Case> steels;
  std::ranges::copy_if(cases, std::back_inserter(steels), [&](const Case& one) {
    return one.job.metal.elasticity.modulus_mpa == steel_mpa && one.query.features[Query::contact_size] > std::log(0.2);
  });
  std::map<const Case*, double> shares;
  const auto coat = [&](const Case& bare, fem::IndentJob& job) {
    const double share = shares[&bare] = random.uniform(0.15, 1.0) * Surrogate::thickest_zinc;
    // The true layer is seldom quite the stated one.
    const double thickness_mm = share * random.log_uniform(0.85, 1.18) * bare.response().edge_um() / 1e3;
    job.coating = zinc(thickness_mm, random.log_uniform(0.6, 1.6));
  };
  std::vector<VectorXd> errors;
  for (const auto& [bare, coated] : solve_changed(steels, std::clamp(options.runs / 80, 30, 300), options, coat)) {
    errors.emplace_back(relative_error(coated.response(), bare->response()) / shares[bare]);
  }
  const MatrixXd shifts = typical(errors);
  surrogate.zinc_mean = shifts.colwise().mean();
  surrogate.zinc_covariance = moments(shifts.rowwise() - surrogate.zinc_mean.transpose());
}

}  // namespace

SurrogateTraining train_surrogate(const std::function<fem::IndentJob(Random&)>& draw, bool with_zinc,
                                  const TrainingOptions& options) {
  std::vector<fem::IndentJob> jobs;
  for (int i = 0; i < options.runs; ++i) {
    Random random(options.seed, i);
    jobs.push_back(draw(random));
  }
  const auto runs = solve_all(jobs, options.store);
  SurrogateTraining training{.runs = count_runs(runs)};
  std::vector<Case> cases;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (auto found = case_of(jobs[i], runs[i])) {
      cases.push_back(std::move(*found));
    }
  }
  if (3 * cases.size() < jobs.size()) {
    throw Refusal(
        {.problem = fmt::format("only {} of {} simulated tests leave a usable indent", cases.size(), jobs.size()),
         .cure = "choose a force that leaves a lasting indent and does not bury the ball"});
  }
  Surrogate& surrogate = training.surrogate;
  surrogate.shape = jobs.front().tip.is_ball() ? measurement::TipShape::sphere : measurement::TipShape::rockwell;
  const std::size_t seen = cases.size() * 9 / 10;
  fit_network(Cases(cases).first(seen), options, surrogate);
  measure_errors(Cases(cases).subspan(seen), options, training);
  if (with_zinc) {
    measure_zinc(cases, options, surrogate);
  }
  return training;
}

}  // namespace sheetlab::indentation
