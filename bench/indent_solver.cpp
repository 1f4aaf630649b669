// The indentation solver's speed on one thread, how often it converges, and what a thin sheet, an edge or zinc does.
// usage: indent_solver speed | batch | robustness [RUNS] | influences

#include <fmt/core.h>

#include <chrono>
#include <ctime>

#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/training/run_store.hpp"

namespace {

using namespace sheetlab;
using namespace sheetlab::indentation;

constexpr material::Voce dp1000{630.0, 1100.0, 390.0, 72.0};

void print_speed() {
  fem::IndentJob job = job_for({.friction = {}}, dp1000);
  std::vector<double> seconds;
  for (int repeat = 0; repeat < 15; ++repeat) {
    const std::clock_t start = std::clock();
    (void)solve_or_refuse(job);
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  fmt::print("{:.4f} {:.2f}\n", median(seconds), 1e-9 * solve_or_refuse(job).operations / median(seconds));
}

std::vector<fem::IndentJob> random_jobs(int count) {
  std::vector<fem::IndentJob> jobs;
  for (int i = 0; i < count; ++i) {
    Random random(2000, i);
    jobs.push_back(job_for({}, draw_voce({}, random)));
    jobs.back().friction = random.uniform(0.0, 0.3);
  }
  return jobs;
}

void print_batch() {
  const std::vector<fem::IndentJob> jobs = random_jobs(100);
  std::array<double, 2> least_s{HUGE_VAL, HUGE_VAL};
  for (int repeat = 0; repeat < 4; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    with_threads(1 + repeat % 2, [&] { (void)solve_all(jobs, {}); });
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    least_s[repeat % 2] = std::min(least_s[repeat % 2], time.count());
  }
  fmt::print("{} runs: {:.2f} s on one thread and {:.2f} s on two, {:.2f} times as fast\n", jobs.size(), least_s[0],
             least_s[1], least_s[0] / least_s[1]);
}

void print_robustness(int count) {
  const RunCounts counts = count_runs(solve_all(random_jobs(count), {}));
  fmt::print("{} runs over the prior and friction 0 to 0.3: {} converged, {} buried, {} failed\n", count,
             counts.converged, counts.buried, counts.failed);
}

void print_influences() {
  const auto measures = [](const measurement::Rig& rig) {
    const fem::IndentSummary run = solve_or_refuse(job_for(rig, dp1000));
    return std::array{run.peak_depth_um(), -run.height_um.front(),
                      shape_of({run.radius_um, run.height_um}).dark_radius_um, std::ranges::max(run.height_um)};
  };
  const auto plain = measures({});
  const auto print = [&](const std::string& name, const measurement::Rig& rig) {
    const auto changed = measures(rig);
    fmt::print("{:20}", name);
    for (std::size_t k = 0; k < plain.size(); ++k) {
      fmt::print("{:+15.1f}", 100.0 * (changed[k] / plain[k] - 1.0));
    }
    fmt::print("\n");
  };
  fmt::print("{:20}{:>15}{:>15}{:>15}{:>15}\n", "DP1000, change in %", "peak depth", "lasting depth", "diameter",
             "pile-up");
  for (const double size_mm : {1.0, 0.5, 0.3, 0.2}) {
    print(fmt::format("{} mm thick", size_mm), {.thickness_mm = size_mm});
  }
  for (const double size_mm : {1.0, 0.5, 0.35, 0.25}) {
    print(fmt::format("edge at {} mm", size_mm), {.edge_distance_mm = size_mm});
  }
  for (const double zinc_um : {1.0, 3.0, 7.0}) {
    print(fmt::format("{} um of zinc", zinc_um), {.coating_um = zinc_um});
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string what = argc > 1 ? argv[1] : "speed";
  try {
    what == "robustness"   ? print_robustness(argc > 2 ? std::stoi(argv[2]) : 2000)
    : what == "batch"      ? print_batch()
    : what == "influences" ? print_influences()
                           : print_speed();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
