// Jaremenko et al. (2019): a Siamese network embeds each frame, and a Student-t mixture sorts the frames into phases.
#include <fmt/core.h>

#include <Eigen/Cholesky>
#include <numbers>

#include "core/parallel.hpp"
#include "core/series.hpp"
#include "forming/necking_method.hpp"
#include "forming/siamese/model.hpp"
#include "learn/monotone_fit.hpp"
#include "learn/principal_plane.hpp"
#include "learn/student_mixture.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t augmented_views = 3;
/// Below this the fields themselves contradict a neck, whatever the network makes of them.
constexpr double least_credible_ratio = 2.5;

struct Embedded {
  Eigen::MatrixXd unaltered;
  std::array<Eigen::MatrixXd, augmented_views> augmented;
};

Eigen::MatrixXd side_by_side(const std::vector<Embedded>& repeats) {
  Eigen::MatrixXd all(repeats.front().unaltered.rows(), 0);
  for (const Embedded& repeat : repeats) {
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

/// A phase, once left, does not return. So the probability of having reached each one must not fall.
std::vector<std::array<double, 3>> in_order_of_time(const Eigen::MatrixXd& shares) {
  std::vector<double> begun;
  std::vector<double> necked;
  for (const auto& frame : shares.colwise()) {
    begun.push_back(1.0 - frame(0) / frame.sum());
    necked.push_back(frame(2) / frame.sum());
  }
  begun = learn::monotone_fit(begun);
  necked = learn::monotone_fit(necked);
  std::vector<std::array<double, 3>> phases(begun.size());
  for (std::size_t frame = 0; frame < phases.size(); ++frame) {
    phases[frame] = {1.0 - begun[frame], std::max(0.0, begun[frame] - necked[frame]), necked[frame]};
  }
  return phases;
}

Finding judge(const Specimen& specimen, PhaseHistory phases) {
  std::vector<double> necked(phases.probabilities.size());
  std::ranges::transform(phases.probabilities, necked.begin(), [](const auto& frame) { return frame[2]; });
  const auto onset = first_lasting(necked, 0.5);
  const double ratio = specimen.final_rate_ratio();
  Finding finding;
  if (!onset) {
    finding.reason = fmt::format("no neck: the necking probability ends at {:.0f} %", 100.0 * necked.back());
  } else if (*onset == specimen.last_frame() || ratio < least_credible_ratio) {
    finding.reason = fmt::format("no clear neck: it shows in {} stages, and strains {:.1f} times as fast as its sides",
                                 necked.size() - *onset, ratio);
  } else if (*onset < 3) {
    finding.reason = "the sheet is necking from the first stages on, so the onset was not recorded";
  } else {
    const auto limit_at = [&](std::size_t frame) {
      const StrainPoint strain = strain_at(specimen.sequence, specimen.neck, frame);
      return Limit{specimen.sequence.frames[frame].stage, strain.major, strain.minor};
    };
    for (std::size_t level = 0; level < necking_levels.size(); ++level) {
      if (const auto frame = first_lasting(necked, necking_levels[level])) {
        phases.limits[level] = limit_at(*frame);
      }
    }
    finding.limit = limit_at(*onset);
    // The onset lies somewhere between the stage before a probability is reached and that stage.
    finding.major_range = {{limit_at(std::max<std::size_t>(first_lasting(necked, 0.05).value_or(0), 1) - 1).major,
                            limit_at(first_lasting(necked, 0.95).value_or(specimen.last_frame())).major}};
  }
  finding.phases = std::move(phases);
  return finding;
}

}  // namespace

std::vector<Finding> siamese_limits(std::span<const Specimen> repeats, const MethodContext& context) {
  const NeckingModel& model = context.model;
  std::vector<Embedded> embedded(repeats.size());
  parallel_for(repeats.size() * (1 + augmented_views), [&](std::size_t task) {
    const auto [repeat, view] = std::pair(task / (1 + augmented_views), task % (1 + augmented_views));
    learn::ConvPass pass(model.network, {.reduced_precision = model.reduced_precision()});
    Random random(context.seed, view);
    (view == 0 ? embedded[repeat].unaltered : embedded[repeat].augmented[view - 1]) =
        embed_frames(pass, repeats[repeat], view == 0 ? nullptr : &random);
  });
  const Eigen::MatrixXd cloud = side_by_side(embedded);
  const auto plane = learn::PrincipalPlane::fit(cloud);
  // A free mixture finds three clusters in anything. Anchored to the model's scale, each one means a phase.
  const auto mixture = learn::StudentMixture::fit(plane.project(cloud), model.scale.phases(cloud),
                                                  {.tolerance = 1e-5, .least_variance = 1e-4, .anchored = true});
  std::vector<Finding> findings;
  for (std::size_t repeat = 0; repeat < repeats.size(); ++repeat) {
    const Eigen::MatrixXd& frames = embedded[repeat].unaltered;
    const Eigen::Matrix2Xd places = plane.project(frames);
    // Both opinions rest on the same embedding, so their product would count it twice; hence the root.
    PhaseHistory phases{.probabilities = in_order_of_time(
                            mixture.memberships(places).cwiseProduct(model.scale.phases(frames)).cwiseSqrt())};
    for (const auto& place : places.colwise()) {
      phases.places.push_back({place.x(), place.y()});
    }
    std::ranges::transform(mixture.components, phases.cluster_outlines.begin(), outline);
    findings.push_back(judge(repeats[repeat], std::move(phases)));
  }
  return findings;
}

}  // namespace sheetlab::forming
