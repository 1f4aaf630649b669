// Jaremenko et al. (2019): a Siamese network embeds each frame, and a Student-t mixture sorts the frames into phases.
#include <fmt/core.h>

#include <Eigen/Cholesky>
#include <numbers>

#include "core/parallel.hpp"
#include "core/series.hpp"
#include "forming/onset.hpp"
#include "forming/siamese/embedding.hpp"
#include "learn/monotone_fit.hpp"
#include "learn/principal_plane.hpp"
#include "learn/student_mixture.hpp"

namespace sheetlab::forming {
namespace {

/// Below this the fields themselves contradict a neck, whatever the network makes of them.
constexpr double least_credible_ratio = 2.5;

/// Up to three, until the mixture has enough samples.
std::size_t augmented_views(std::span<const Specimen> repeats) {
  constexpr std::size_t enough_samples = 200;
  std::size_t frames = 0;
  for (const Specimen& specimen : repeats) {
    frames += specimen.sequence.frames.size();
  }
  return std::min<std::size_t>((enough_samples + frames - 1) / frames, 3);
}

Eigen::MatrixXd side_by_side(const std::vector<Embeddings>& repeats) {
  Eigen::MatrixXd all(repeats.front().unaltered.rows(), 0);
  for (const Embeddings& repeat : repeats) {
    for (const Eigen::MatrixXd& view : repeat.augmented) {
      all.conservativeResize(Eigen::NoChange, all.cols() + view.cols());
      all.rightCols(view.cols()) = view;
    }
  }
  return all;
}

/// The ellipse at two scale lengths.
std::vector<PhaseHistory::Place> outline(const learn::StudentComponent& component) {
  std::vector<PhaseHistory::Place> places;
  const Eigen::Matrix2d root = component.scale.llt().matrixL();
  for (const double angle : linspace(0.0, 2.0 * std::numbers::pi, component.weight > 0.005 ? 33 : 0)) {
    const Eigen::Vector2d place = component.centre + 2.0 * root * Eigen::Vector2d(std::cos(angle), std::sin(angle));
    places.push_back({place.x(), place.y()});
  }
  return places;
}

/// By sample, the log-odds or the probability of being in `phase` or a later one.
std::vector<double> reached(const Eigen::MatrixXd& shares, Eigen::Index phase, bool as_log_odds) {
  constexpr double surest = 20.0;
  std::vector<double> values;
  for (const auto& sample : shares.colwise()) {
    const double later = sample.tail(shares.rows() - phase).sum();
    values.push_back(as_log_odds ? std::clamp(std::log(later / sample.head(phase).sum()), -surest, surest)
                                 : later / sample.sum());
  }
  return values;
}

/// The mixture of one geometry, in the plane of its principal components.
struct Clusters {
  learn::PrincipalPlane plane;
  learn::StudentMixture mixture;
  std::array<learn::LogisticStep, 2> corrections;  ///< Of the log-odds of having reached the second and third phase.

  Clusters(const Eigen::MatrixXd& cloud, const PhaseScale& scale) : plane(learn::PrincipalPlane::fit(cloud)) {
    const Eigen::Matrix2Xd places = plane.project(cloud);
    const Eigen::MatrixXd anchors = scale.phases(cloud);
    // A free mixture finds three clusters in anything. Anchored to the model's scale, each one means a phase.
    mixture =
        learn::StudentMixture::fit(places, anchors, {.tolerance = 1e-5, .least_variance = 1e-4, .anchored = true});
    // The border between two clusters moves with the number of frames in each, and is too sharp. This puts it back.
    const Eigen::MatrixXd shares = mixture.memberships(places);
    for (int phase = 1; phase <= 2 && scale.calibrated; ++phase) {
      corrections[phase - 1] = learn::LogisticStep::fit(reached(shares, phase, true), reached(anchors, phase, false));
    }
  }

  /// A phase, once left, does not return. So the probability of having reached it must not fall.
  [[nodiscard]] std::vector<double> probability_of_reaching(int phase, const Eigen::Matrix2Xd& frames) const {
    std::vector<double> values = reached(mixture.memberships(frames), phase, true);
    for (double& value : values) {
      value = corrections[phase - 1].at(value);
    }
    return learn::monotone_fit(values);
  }

  [[nodiscard]] PhaseHistory history(const Eigen::MatrixXd& embeddings) const {
    const Eigen::Matrix2Xd places = plane.project(embeddings);
    const std::vector<double> begun = probability_of_reaching(1, places);
    const std::vector<double> necked = probability_of_reaching(2, places);
    PhaseHistory phases;
    for (Eigen::Index k = 0; k < places.cols(); ++k) {
      const double transition = std::max(0.0, begun[k] - necked[k]);
      phases.probabilities.push_back({1.0 - transition - necked[k], transition, necked[k]});
      phases.places.push_back({places(0, k), places(1, k)});
    }
    std::ranges::transform(mixture.components, phases.cluster_outlines.begin(), outline);
    return phases;
  }
};

/// Over the stages from 5 to 95 % probability, and over the points that may be the neck's peak.
std::array<double, 2> major_range(const Specimen& specimen, const std::vector<double>& necked) {
  // A probability is reached somewhere between a stage and the one before.
  const auto& early = specimen.sequence.frames[std::max<std::size_t>(first_lasting(necked, 0.05).value_or(0), 1) - 1];
  const auto& late = specimen.sequence.frames[first_lasting(necked, 0.95).value_or(specimen.last_frame())];
  std::array<double, 2> range{early.major[specimen.rivals.front()], late.major[specimen.rivals.front()]};
  for (const int point : specimen.rivals) {
    range = {std::min<double>(range[0], early.major[point]), std::max<double>(range[1], late.major[point])};
  }
  return range;
}

Finding judge(const Specimen& specimen, PhaseHistory phases) {
  std::vector<double> necked(phases.probabilities.size());
  std::ranges::transform(phases.probabilities, necked.begin(), [](const auto& frame) { return frame[2]; });
  const auto onset = first_lasting(necked, 0.5);
  const bool has_neck = specimen.why_no_neck().empty();
  Finding finding;
  if (!onset && specimen.crack && has_neck) {
    // The neck was growing, and it narrowed and cracked between two stages.
    finding.limit = limit_at(specimen, static_cast<double>(specimen.last_frame()));
    finding.major_range = major_range(specimen, necked);
    finding.note = "the neck localized only after the last intact stage, whose strain is taken; record faster";
  } else if (!onset) {
    finding.reason = fmt::format("no neck: the necking probability ends at {:.0f} %", 100.0 * necked.back());
  } else if (const double ratio = specimen.final_rate_ratio();
             !(specimen.crack && has_neck) && (*onset == specimen.last_frame() || ratio < least_credible_ratio)) {
    finding.reason = fmt::format("no clear neck: it shows in {} stages, and strains {:.1f} times as fast as its sides",
                                 necked.size() - *onset, ratio);
  } else {
    finding = limits_by_probability(specimen, necked);
    finding.major_range = finding.limit ? std::optional(major_range(specimen, necked)) : std::nullopt;
  }
  finding.phases = std::move(phases);
  return finding;
}

}  // namespace

std::vector<Finding> siamese_limits(std::span<const Specimen> repeats, const MethodContext& context) {
  const NeckingModel& model = context.model;
  if (!std::ranges::all_of(repeats, &Specimen::has_field)) {
    return std::vector<Finding>(repeats.size(), {.reason = "the network needs full strain fields"});
  }
  std::vector<Embeddings> embedded(repeats.size());
  parallel_for(repeats.size(), [&](std::size_t i) {
    embedded[i] = embed_frames(model, repeats[i], augmented_views(repeats), context.seed);
  });
  const Clusters clusters(side_by_side(embedded), model.scale);
  std::vector<Finding> findings(repeats.size());
  for (std::size_t repeat = 0; repeat < repeats.size(); ++repeat) {
    findings[repeat] = judge(repeats[repeat], clusters.history(embedded[repeat].unaltered));
  }
  return findings;
}

}  // namespace sheetlab::forming
