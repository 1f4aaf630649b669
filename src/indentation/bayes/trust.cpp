#include "indentation/bayes/trust.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "core/strings.hpp"

namespace sheetlab::indentation {
using measurement::Range;
using Sample = MaterialPosterior::Sample;
namespace {

constexpr double greatest_log_bayes_factor = 4.5;  ///< Odds of 90 to 1.
constexpr double greatest_creep = 0.08;
/// The share by which a thin sheet or a near edge may change the indent's lasting depth. The model allows for such a
/// change, but it depends on the anvil and the mount, which the model knows only roughly.
constexpr double greatest_geometry_shift = 0.06;
constexpr const char* train_cure =
    "make a model for this rig with 'sheetlab train indent --rig RIG -o MODEL', and pass --model MODEL";

[[noreturn]] void refuse_geometry(bool is_thin, const std::string& detail) {
  throw Refusal(
      {.problem = fmt::format("the {} for this indent ({})",
                              is_thin ? "sheet is too thin" : "specimen's edge is too near", detail),
       .cure = is_thin ? "lower the force, or use a smaller tip" : "lower the force, or indent further from the edge"});
}

[[noreturn]] void refuse_range(int feature) {
  if (feature == Query::thinness || feature == Query::edge_nearness) {
    refuse_geometry(feature == Query::thinness, "the plastic zone reaches right through");
  }
  constexpr std::array names{"the indent's size for this tip",
                             "the material's strength for its modulus",
                             "the indent's elastic share",
                             "the friction",
                             "Poisson's ratio",
                             "the tip's modulus"};
  throw Refusal({.problem = fmt::format("{} lies outside the model's range",
                                        feature < std::ssize(names) ? names[feature] : "the material's hardening"),
                 .cure = fmt::format("check the rig and the units, or {}", train_cure)});
}

void check_range(const Inquiry& inquiry, const PosteriorFit& fit) {
  for (int test = 0; test < std::ssize(fit.posterior().tests()); ++test) {
    std::array<int, Query::feature_count> outside{};
    const auto shares = fit.values([&](const Sample& sample) {
      const auto excess = inquiry.surrogate.excess(fit.posterior().query(sample, test));
      outside[excess.feature] += static_cast<int>(excess.share > 0.02);
      return excess.share;
    });
    if (quantile(shares, 0.75) > 0.02) {
      refuse_range(static_cast<int>(std::ranges::max_element(outside) - outside.begin()));
    }
  }
}

/// Compares the test with the same one on a specimen at least 15 contact radii thick, or wide.
void check_geometry(const Inquiry& inquiry, const PosteriorFit& fit, IndentResult& result) {
  for (const auto feature : {Query::thinness, Query::edge_nearness}) {
    double worst = 0.0;
    for (int test = 0; test < std::ssize(fit.posterior().tests()); ++test) {
      const auto shift_of = [&](const Sample& sample) {
        std::vector<Query> pair(2, fit.posterior().query(sample, test));
        pair[1].features[feature] = std::min(pair[1].features[feature], 1.0F / 15.0F);
        const auto responses = inquiry.surrogate.predict(pair);
        return responses[0].value_um({Probe::Kind::height, 0.0}) / responses[1].value_um({Probe::Kind::height, 0.0}) -
               1.0;
      };
      worst = std::max(worst, std::abs(median(fit.values(shift_of, 15))));
    }
    const bool is_thin = feature == Query::thinness;
    const std::string detail = fmt::format("it changes the indent's depth by {:.0f} %", 100.0 * worst);
    if (worst > greatest_geometry_shift) {
      refuse_geometry(is_thin, detail);
    }
    if (worst > 0.02) {
      result.flow.warnings.push_back(
          fmt::format("the {}: {}, which is allowed for", is_thin ? "sheet is thin" : "edge is near", detail));
    }
  }
}

void refuse_if_contradictory(const Inquiry& inquiry, const PosteriorFit& rival) {
  const auto& tests = rival.posterior().tests();
  const auto source = [&](int test) {
    return inquiry.experiment.observations[tests[test].observations.front()].source;
  };
  for (int test = 1; test < std::ssize(tests); ++test) {
    const auto offsets =
        rival.values([&](const Sample& sample) { return rival.posterior().strength_offset(sample, test); });
    if (std::abs(mean(offsets)) > std::max(2.5 * standard_deviation(offsets), 0.03)) {
      throw Refusal(
          {.problem = fmt::format("the evidence contradicts itself: {} shows a metal {:.0f} % {} than {} does",
                                  source(test), 100.0 * std::abs(std::expm1(mean(offsets))),
                                  mean(offsets) > 0.0 ? "harder" : "softer", source(0)),
           .cure = "check that all come from one material and force, and that the tip is as the rig states"});
    }
  }
}

[[noreturn]] void refuse_with_cause(const Inquiry& inquiry, const PosteriorFit& fit, const PosteriorFit& rival) {
  if (!rival.is_empty()) {
    refuse_if_contradictory(inquiry, rival);
    check_range(inquiry, rival);
  }
  if (rival.worst_misfit().ratio <= greatest_misfit && rival.log_evidence() > fit.log_evidence()) {
    const double stress_mpa =
        median(rival.values([&](const Sample& sample) { return rival.posterior().law(sample).stress_mpa(0.1); }));
    throw Refusal(
        {.problem = fmt::format("a material outside the prior fits clearly better (roughly {:.0f} MPa at 10 % strain)",
                                10.0 * std::round(stress_mpa / 10.0)),
         .cure = inquiry.rig.prior && inquiry.rig.prior->metal.empty()
                     ? "check the rig, then widen its [prior] or use --metal"
                     : "check the rig and the metal, or state a wider [prior] in a rig file"});
  }
  throw Refusal(
      {.file = inquiry.experiment.observations[(fit.is_empty() ? rival : fit).worst_misfit().observation].source,
       .problem = "no material explains this measurement",
       .cure = "check the units, the force, the tip's radius and wear, the modulus, the compliance and any coating"});
}

}  // namespace

void check_preconditions(const Inquiry& inquiry) {
  const auto& [experiment, rig, surrogate] = inquiry;
  if (surrogate.shape != rig.shape || (rig.coating_um > 0.0 && surrogate.zinc_mean.size() == 0)) {
    throw Refusal(
        {.problem = surrogate.shape != rig.shape ? "the model is for another tip shape" : "the model knows no coating",
         .cure = train_cure});
  }
  const std::array<std::pair<int, double>, 4> stated{
      {{Query::friction, rig.friction.low},
       {Query::friction, rig.friction.high},
       {Query::poisson, rig.elasticity.poisson},
       {Query::tip_compliance, rig.elasticity.contact_mpa() / rig.tip_elasticity.contact_mpa()}}};
  for (const auto& [feature, value] : stated) {
    if (!Range{surrogate.range(feature, 0) - 0.005, surrogate.range(feature, 1) + 0.005}.holds(value)) {
      refuse_range(feature);
    }
  }
  for (const Observation& seen : experiment.observations) {
    const double edge_mm = seen.size.edge_um / 1e3;
    if (rig.coating_um > Surrogate::thickest_zinc * seen.size.edge_um) {
      throw Refusal({.file = seen.source,
                     .problem = fmt::format("{:g} um of zinc is too much for this indent, which allows for {:.1f} um",
                                            rig.coating_um, Surrogate::thickest_zinc * seen.size.edge_um),
                     .cure = "grind off the zinc, or make a larger indent"});
    }
    if (seen.creep_share > greatest_creep) {
      throw Refusal({.file = seen.source,
                     .problem = fmt::format("the tip sinks another {:.0f} % during the hold", 100.0 * seen.creep_share),
                     .cure = "check for thermal drift; a metal that creeps so much has no single flow curve"});
    }
    // The measured edge is a rough stand-in for the feature, hence the margins.
    const double size = std::log(edge_mm / rig.tip_radius_mm.middle());
    if (!Range{surrogate.range(Query::contact_size, 0) - 0.3, surrogate.range(Query::contact_size, 1) + 0.25}.holds(
            size)) {
      refuse_range(Query::contact_size);
    }
    for (const auto& [feature, length_mm] :
         {std::pair{Query::thinness, rig.thickness_mm}, {Query::edge_nearness, rig.edge_distance_mm}}) {
      if (edge_mm / length_mm > 1.15 * surrogate.range(feature, 1)) {
        refuse_range(edge_mm / length_mm > 0.3 ? feature : Query::contact_size);
      }
    }
  }
}

measurement::VocePrior widened(const measurement::VocePrior& prior) {
  const auto wider = [](const Range& range, double down, double up) {
    return Range{std::max(range.low / down, 1.0), std::max(range.high * up, 2.0)};
  };
  const double scale = prior.metal.empty() ? 1.0 : 0.7;
  return {"any", wider(prior.sigma0_mpa, 5.0 * scale, 2.5 * scale), wider(prior.r0_mpa, 2.0 * scale, 2.0 * scale),
          wider(prior.r_inf_mpa, 4.0 * scale, 2.0 * scale), wider(prior.b, 2.0 * scale, 2.0 * scale)};
}

void check_fit(const Inquiry& inquiry, const PosteriorFit& fit, const PosteriorFit& rival, IndentResult& result) {
  const double log_bayes_factor = rival.log_evidence() - fit.log_evidence();
  if (fit.is_empty() || !(fit.worst_misfit().ratio <= greatest_misfit) ||
      log_bayes_factor > greatest_log_bayes_factor) {
    refuse_with_cause(inquiry, fit, rival);
  }
  check_range(inquiry, fit);
  check_geometry(inquiry, fit, result);
  if (fit.worst_misfit().ratio > 1.0) {
    result.flow.warnings.push_back(
        fmt::format("{} fits less well than its noise allows, so the intervals are widened; look at the residuals",
                    without_folders(inquiry.experiment.observations[fit.worst_misfit().observation].source)));
  }
  result.diagnostics.insert(result.diagnostics.end(), {{"misfit", fit.worst_misfit().ratio},
                                                       {"log_odds_against_prior", std::max(log_bayes_factor, -99.0)},
                                                       {"r_hat", fit.r_hat()}});
}

}  // namespace sheetlab::indentation
