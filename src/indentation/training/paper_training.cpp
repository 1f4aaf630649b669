#include "indentation/training/paper_training.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/paper/paper_points.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "indentation/training/run_store.hpp"
#include "indentation/training/virtual_lab.hpp"

namespace sheetlab::indentation {
namespace {

constexpr int hidden_units = 10;
/// Independent solvers differ by this share of the depth. Without it, a network reads our own mesh as material.
constexpr double solver_mismatch = 0.004;

struct Campaign {
  measurement::Rig rig;
  std::vector<material::Voce> materials;
  std::vector<fem::IndentSummary> runs;
  std::uint64_t seed = 0;
};

/// Measures each of the runs from `first` to before `end`, `repeats` times.
learn::Samples measure(const Campaign& campaign, const std::string& kind, const LabErrors& errors, int first, int end,
                       int repeats) {
  std::vector<Eigen::RowVectorXd> features((end - first) * repeats);
  parallel_for(features.size(), [&](std::size_t i) {
    const fem::IndentSummary& run = campaign.runs[first + i / repeats];
    Random random(campaign.seed + 1, first * 100 + i);
    try {
      if (run.converged()) {
        features[i] = kind == "curve" ? curve_points(split_curve(measure_curve(run, errors, random)), campaign.rig)
                                      : profile_points(profile_of(measure_trace(run, errors, random)));
      }
    } catch (const Refusal&) {
      // A real measurement like this one would be refused too, so the network need not learn it.
    }
  });
  const auto count = std::ranges::count_if(features, [](const auto& row) { return row.size() > 0; });
  if (2 * count < std::ssize(features) || count < 2) {
    throw Refusal(
        {.problem = fmt::format("only {} of {} simulated tests give a usable {}", count, features.size(), kind),
         .cure = "choose a force that leaves a clear indent well inside the specimen and does not bury the ball"});
  }
  learn::Samples samples{Eigen::MatrixXd(count, 30), Eigen::MatrixXd(count, 4)};
  for (std::size_t i = 0, row = 0; i < features.size(); ++i) {
    if (const material::Voce& voce = campaign.materials[first + i / repeats]; features[i].size() > 0) {
      samples.inputs.row(row) = features[i];
      samples.targets.row(row++) << voce.sigma0_mpa, voce.r0_mpa, voce.r_inf_mpa, voce.b;
    }
  }
  return samples;
}

}  // namespace

PaperTraining train_paper_networks(const measurement::Rig& rig, const TrainingOptions& options) {
  Campaign campaign{.rig = rig, .seed = options.seed};
  std::vector<fem::IndentJob> jobs;
  const int total = options.runs + options.extra_tests;
  for (int i = 0; i < total; ++i) {
    Random random(options.seed, i);
    campaign.materials.push_back(draw_voce(rig.prior.value_or(measurement::VocePrior{}), random));
    jobs.push_back(draw_job(rig, campaign.materials.back(), random));
  }
  campaign.runs = solve_all(jobs, options.store);

  PaperTraining training{.runs = count_runs(campaign.runs)};
  const LabErrors errors = options.clean
                               ? LabErrors::none()
                               : LabErrors{.compliance_nm_per_n = rig.compliance_nm_per_n, .mismatch = solver_mismatch};
  // Solver runs are dear and noise is cheap, so a run is measured several times.
  const int repeats = options.clean ? 1 : std::clamp(12000 / options.runs, 2, 10);
  const int validation_start = options.runs * 8 / 10;
  const int test_start = options.runs * 9 / 10;
  for (const std::string kind : {"curve", "profile"}) {
    Random random(options.seed + 2);
    const PaperNetwork network = PaperNetwork::train(
        measure(campaign, kind, errors, 0, validation_start, repeats),
        measure(campaign, kind, errors, validation_start, test_start, repeats), hidden_units, random);
    training.errors[kind] = network.errors_on(measure(campaign, kind, errors, test_start, total, repeats));
    training.networks.emplace(kind, network);
  }
  return training;
}

}  // namespace sheetlab::indentation
