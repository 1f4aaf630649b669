#include "indentation/paper/paper_estimator.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/errors.hpp"
#include "indentation/flow_summary.hpp"
#include "indentation/indent_model.hpp"
#include "indentation/paper/paper_points.hpp"
#include "indentation/solver_job.hpp"

namespace sheetlab::indentation {
using measurement::Range;
using measurement::Rig;
namespace {

constexpr double greatest_disagreement = 0.12;

bool is_near(double a, double b) { return a == b || std::abs(a / b - 1.0) < 0.005; }

bool is_within(const Range& inner, const Range& outer) { return outer.holds(inner.low) && outer.holds(inner.high); }

/// What keeps a model trained for `trained` from serving `rig`; empty if nothing does.
std::string rig_difference(const Rig& rig, const Rig& trained) {
  const auto prior = trained.prior.value_or(measurement::VocePrior{});
  const auto asked = rig.prior.value_or(prior);
  const double contact_mm = fem::estimate_contact_radius_mm(
      job_for(trained, material::Voce{prior.sigma0_mpa.low, prior.r0_mpa.low, prior.r_inf_mpa.low, prior.b.low}));
  const auto is_alike = [](double a, double b, double ample) { return is_near(a, b) || std::min(a, b) > ample; };
  const std::array<std::pair<bool, const char*>, 9> checks{{
      {rig.shape == trained.shape && is_near(rig.tip_radius_mm.middle(), trained.tip_radius_mm.middle()) &&
           is_near(rig.tip_elasticity.modulus_mpa, trained.tip_elasticity.modulus_mpa),
       "tip"},
      {is_near(rig.force_n, trained.force_n) && is_near(rig.depth_um, trained.depth_um), "force or depth"},
      {is_near(rig.elasticity.modulus_mpa, trained.elasticity.modulus_mpa) &&
           std::abs(rig.elasticity.poisson - trained.elasticity.poisson) < 0.021,
       "modulus"},
      {is_alike(rig.thickness_mm, trained.thickness_mm, 5.5 * contact_mm), "thickness"},
      {is_alike(rig.edge_distance_mm, trained.edge_distance_mm, 12.0 * contact_mm), "distance to the edge"},
      {is_near(rig.coating_um, trained.coating_um), "coating"},
      {is_within(rig.friction, trained.friction), "friction"},
      {is_within(rig.compliance_nm_per_n, trained.compliance_nm_per_n), "compliance"},
      {is_within(asked.sigma0_mpa, prior.sigma0_mpa) && is_within(asked.r0_mpa, prior.r0_mpa) &&
           is_within(asked.r_inf_mpa, prior.r_inf_mpa) && is_within(asked.b, prior.b),
       "prior"},
  }};
  for (const auto& [holds, name] : checks) {
    if (!holds) {
      return name;
    }
  }
  return "";
}

struct Reading {
  std::string source;
  material::Voce voce;
};

Reading read_with(const IndentModel& model, const std::string& kind, const Eigen::RowVectorXd& features,
                  const std::string& source) {
  const auto found = model.networks.find(kind);
  if (found == model.networks.end()) {
    throw Refusal({.file = model.name,
                   .problem = "the model has no network for a " + kind,
                   .cure = "make one with 'sheetlab train indent'"});
  }
  found->second.check_familiar(features, source);
  return {source, found->second.predict(features)};
}

Reading read_image(const IndentModel& model, const IndentView& view, std::vector<std::string>& warnings) {
  const std::string kind = name_of(view.kind);
  const auto found = model.image_networks.find(kind);
  if (found == model.image_networks.end()) {
    throw Refusal({.file = model.name,
                   .problem = "the model has no network for a " + kind,
                   .cure = "make one with 'sheetlab train indent --labels TABLE' or '--images 600'"});
  }
  const ImageNetwork& net = found->second;
  const std::string warning = fmt::format(
      "the {} network gives no interval; it learned from {} {} images, and on such images of other materials it "
      "misses sigma0 by {:.0f} % and the stress from 2 to 20 % strain by {:.1f} % on average",
      kind, net.images, net.is_rendered ? "rendered" : "labelled", 100.0 * net.sigma0_error_share,
      100.0 * net.stress_error_share);
  if (std::ranges::count(warnings, warning) == 0) {
    warnings.push_back(warning);
  }
  return {view.source, net.read(view)};
}

/// A height map is read by its profile, which tells more than its colours would.
bool is_image(const IndentView& view) { return view.kind != IndentView::Kind::height_map; }

material::Voce mean_of(const std::vector<Reading>& readings) {
  material::Voce sum;
  const auto count = static_cast<double>(readings.size());
  for (const auto& [source, voce] : readings) {
    sum = {sum.sigma0_mpa + voce.sigma0_mpa / count, sum.r0_mpa + voce.r0_mpa / count,
           sum.r_inf_mpa + voce.r_inf_mpa / count, sum.b + voce.b / count};
  }
  for (const Reading& reading : readings) {
    if (const double error = stress_error(reading.voce, sum);
        error > greatest_disagreement * (1.0 - 1.0 / count) + 1e-9) {
      throw Refusal({.file = reading.source,
                     .problem = fmt::format(
                         "this contradicts the other evidence: its stress is {:.0f} % off their mean", 100.0 * error),
                     .cure = "check that all files come from one material"});
    }
  }
  return sum;
}

}  // namespace

IndentResult estimate_paper(const Evidence& evidence, const Rig& rig, const EstimatorOptions& options) {
  const IndentModel& model = *options.model;
  const auto comes_from_image = [&](const std::string& source) {
    return std::ranges::any_of(evidence.views,
                               [&](const IndentView& view) { return is_image(view) && view.source == source; });
  };
  if (!std::ranges::all_of(evidence.diameters, comes_from_image, &DiameterEvidence::source) ||
      !evidence.hardnesses.empty()) {
    throw InputError(
        {.problem = "the paper's networks cannot read a diameter or a hardness", .cure = "use --method bayes"});
  }
  const std::vector<CurveBranches> curves = split_curves(evidence, rig);
  if (const std::string difference = model.rig ? rig_difference(rig, *model.rig) : "rig"; !difference.empty()) {
    throw Refusal(
        {.problem = fmt::format("the model '{}' was trained for another {}", model.name, difference),
         .cure = "use --method bayes, or run 'sheetlab train indent --rig RIG -o MODEL' and pass --model MODEL"});
  }
  const auto has_other_force = [&](const auto& piece) {
    return piece.force_n > 0.0 && !is_near(piece.force_n, rig.force_n);
  };
  if (std::ranges::any_of(evidence.curves, has_other_force) ||
      std::ranges::any_of(evidence.profiles, has_other_force) ||
      std::ranges::any_of(evidence.diameters, has_other_force)) {
    throw Refusal({.problem = "the paper's networks know only the rig's force", .cure = "use --method bayes"});
  }
  IndentResult result;
  std::vector<Reading> readings;
  for (const CurveBranches& curve : curves) {
    readings.push_back(read_with(model, "curve", curve_points(curve, rig), curve.source));
    result.corrections = {{"zero_point_um", curves.front().zero_um()}};
  }
  for (const auto& [profile, force_n] : evidence.profiles) {
    if (!comes_from_image(profile.source)) {
      readings.push_back(read_with(model, "profile", profile_points(profile), profile.source));
    }
  }
  std::vector<std::string> warnings;
  for (const IndentView& view : evidence.views) {
    if (is_image(view)) {
      readings.push_back(read_image(model, view, warnings));
    }
  }
  const material::Voce voce = mean_of(readings);
  const double supported = probed_strain(edge_sine(job_for(rig, voce)));
  result.flow = point_result(continued([&](double strain) { return voce.stress_mpa(strain); }, supported), supported,
                             rig.elasticity.modulus_mpa);
  result.flow.voce = voce;
  result.flow.warnings.insert(result.flow.warnings.end(), warnings.begin(), warnings.end());
  return result;
}

}  // namespace sheetlab::indentation
