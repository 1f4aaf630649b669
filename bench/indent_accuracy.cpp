// Errors, coverage and time of the estimators on fresh simulated cases.
// usage: indent_accuracy METHOD CASES [MATERIALS [EVIDENCE [RIG [SEED [MISMATCH]]]]]
//   MATERIALS  voce, swift, hockett-sherby, plateau, clean, or the general priors steel and aluminium
//   EVIDENCE   curve, profile, both or diameter; all takes the first three in turn
//   RIG        a preset or a file
//   MISMATCH   by what share of the depth the truth departs from the solver, and the force from its reading

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "api/method_request.hpp"
#include "api/rig_request.hpp"
#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/bayes/flexible_law.hpp"
#include "indentation/paper/paper_network.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "indentation/training/virtual_lab.hpp"
#include "material/tensile_properties.hpp"

namespace {

using namespace sheetlab;
using namespace sheetlab::indentation;

/// Other laws are drawn on their own terms, then scaled to the strength of a material of the prior.
material::FlowCurve draw_material(const std::string& kind, const measurement::VocePrior& prior, Random& random) {
  const material::Voce voce = draw_voce(prior, random);
  const double stress_mpa = voce.stress_mpa(0.1);
  if (kind == "swift") {
    const double n = random.uniform(0.06, 0.2);
    const double e0 = random.log_uniform(0.001, 0.015);
    return material::Swift{stress_mpa / std::pow(0.1 + e0, n), e0, n};
  }
  if (kind == "hockett-sherby") {
    const material::HockettSherby law{1.0, random.uniform(1.4, 2.2), random.uniform(3.0, 10.0),
                                      random.uniform(0.55, 0.9)};
    const double scale = stress_mpa / law.stress_mpa(0.1);
    return material::HockettSherby{scale, scale * law.saturation_mpa, law.m, law.n};
  }
  if (kind == "plateau") {
    return FlexibleLaw{.voce = voce, .plateau_strain = random.uniform(0.005, 0.03)}.table();
  }
  return voce;
}

Evidence measure(const fem::IndentSummary& run, const std::string& kind, const LabErrors& errors, Random& random) {
  Evidence evidence;
  if (kind == "curve" || kind == "both") {
    evidence.curves.push_back({measure_curve(run, errors, random)});
  }
  if (kind == "profile" || kind == "both") {
    evidence.profiles.push_back({profile_of(measure_trace(run, errors, random))});
  }
  if (kind == "diameter") {
    const double diameter_um = 2.0 * shape_of({run.radius_um, run.height_um}).dark_radius_um * random.normal(1.0, 0.01);
    evidence.diameters.push_back({"diameter", diameter_um, 0.005 * diameter_um});
  }
  return evidence;
}

struct Tally {
  std::map<std::string, std::vector<double>> values;
  int refused = 0;

  void add(const measurement::FlowResult& found, const material::FlowCurve& truth, double modulus_mpa, double seconds) {
    const auto tensile = material::tensile_properties(truth, modulus_mpa);
    const auto cover = [&](const char* name, const measurement::Estimate& estimate, double value) {
      values[name].push_back(estimate.low <= value && value <= estimate.high ? 100.0 : 0.0);
    };
    values["error: stress 2-20 %"].push_back(100.0 * stress_error(found.curve, truth));
    values["error: Rp0.2"].push_back(100.0 * std::abs(found.rp02_mpa.value / tensile.rp02_mpa - 1.0));
    values["error: Rm"].push_back(100.0 * std::abs(found.rm_mpa.value / tensile.rm_mpa - 1.0));
    values["seconds"].push_back(seconds);
    if (const auto& strains = found.curve.plastic_strain; !found.low_mpa.empty()) {
      cover("held: Rp0.2", found.rp02_mpa, tensile.rp02_mpa);
      cover("held: Rm", found.rm_mpa, tensile.rm_mpa);
      cover("held: 10 %", {0.0, interpolate(strains, found.low_mpa, 0.1), interpolate(strains, found.high_mpa, 0.1)},
            truth.stress_mpa(0.1));
    }
  }

  void print(const std::string& name) const {
    fmt::print("{:32} refused {:3}", name, refused);
    for (const auto& [figure, all] : values) {
      fmt::print(" | {} {:.2f}", figure, mean(all));
    }
    fmt::print("\n");
  }
};

void run_cases(std::vector<std::string> arguments) {
  const std::vector<std::string> defaults{"bayes", "30", "voce", "all", "paper", "1000", "0.003"};
  arguments.insert(arguments.end(), defaults.begin() + std::min(std::ssize(arguments), std::ssize(defaults)),
                   defaults.end());
  const std::string& materials = arguments[2];
  const bool is_clean = materials == "clean";
  const double mismatch = std::stod(arguments[6]);
  api::Inputs inputs;
  const bool is_general = materials == "steel" || materials == "aluminium";
  const measurement::Rig rig = api::load_rig({.name = arguments[4], .metal = is_general ? materials : ""}, inputs);
  const api::Method method({.name = arguments[0]}, rig, 0, inputs);
  std::map<std::string, Tally> tallies;
  for (int i = 0; i < std::stoi(arguments[1]); ++i) {
    Random random(std::stoi(arguments[5]), i);
    const material::FlowCurve truth = draw_material(materials, rig.prior.value_or(measurement::VocePrior{}), random);
    fem::IndentJob job = job_for(rig, truth);
    if (!is_clean) {
      job.force_n *= random.normal(1.0, mismatch);
      job.friction = rig.friction.at(random.uniform());
      job.tip.radius_mm = rig.tip_radius_mm.at(random.uniform());
      job.coating =
          job.coating ? std::optional(zinc(rig.coating_um / 1e3, random.log_uniform(0.7, 1.4))) : std::nullopt;
    }
    fem::IndentSummary run = fem::simulate_indent(job);
    if (!run.converged()) {
      continue;
    }
    for (fem::Branch* branch : {&run.loading, &run.unloading}) {
      std::ranges::for_each(branch->force_n, [&](double& force_n) { force_n *= rig.force_n / job.force_n; });
    }
    const std::string kind = arguments[3] == "all" ? std::array{"curve", "profile", "both"}[i % 3] : arguments[3];
    const LabErrors errors =
        is_clean ? LabErrors::none() : LabErrors{.compliance_nm_per_n = rig.compliance_nm_per_n, .mismatch = mismatch};
    try {
      const Evidence evidence = measure(run, kind, errors, random);
      const auto start = std::chrono::steady_clock::now();
      const IndentResult result = method.estimate(evidence);
      const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
      for (const std::string& name : {kind, std::string("total")}) {
        tallies[name].add(result.flow, truth, rig.elasticity.modulus_mpa, time.count());
      }
    } catch (const Refusal& refusal) {
      ++tallies[kind].refused;
      ++tallies["total"].refused;
      fmt::print(stderr, "case {}: {}\n", i, refusal.fault().problem);
    }
  }
  for (const auto& [kind, tally] : tallies) {
    if (kind != "total" || tallies.size() > 2) {
      tally.print(fmt::format("{}, {}, {}", arguments[0], materials, kind));
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    run_cases({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
