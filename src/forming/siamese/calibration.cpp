#include "forming/siamese/calibration.hpp"

#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "forming/siamese/embedding.hpp"

namespace sheetlab::forming {
namespace {

constexpr double transition_rate_ratio = 2.0;
constexpr std::size_t least_true_onsets = 3;

/// The blend of the network's grade, which is the first coordinate, and the measured one that is best near the onset.
Eigen::VectorXd fit_axis(std::span<const Example> examples, const std::vector<Eigen::MatrixXd>& embeddings) {
  const Eigen::Index last = embeddings.front().rows() - 1;
  double agreement = 0.0;
  double spread = 1e-9;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    for (Eigen::Index frame = 0; frame < std::ssize(examples[i].true_rate_ratios); ++frame) {
      if (const double grade = grade_of(examples[i].true_rate_ratios[frame]); std::abs(grade) < 0.3) {
        const double lead = embeddings[i](last, frame) - embeddings[i](0, frame);
        agreement += lead * (grade - embeddings[i](0, frame));
        spread += lead * lead;
      }
    }
  }
  Eigen::VectorXd axis = Eigen::VectorXd::Zero(last + 1);
  axis[last] = std::clamp(agreement / spread, 0.0, 1.0);
  axis[0] = 1.0 - axis[last];
  return axis;
}

/// Regresses "the ratio is reached for good" on the score along the axis.
learn::LogisticStep fit_boundary(std::span<const Example> examples, const std::vector<Eigen::MatrixXd>& embeddings,
                                 const Eigen::VectorXd& axis, double ratio) {
  std::vector<double> scores;
  std::vector<double> reached;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::vector<double>& ratios = examples[i].true_rate_ratios;
    const std::size_t first = first_lasting(ratios, ratio).value_or(ratios.size());
    for (std::size_t frame = 0; frame < ratios.size(); ++frame) {
      scores.push_back(axis.dot(embeddings[i].col(static_cast<Eigen::Index>(frame))));
      reached.push_back(frame >= first ? 1.0 : 0.0);
    }
  }
  const auto step = learn::LogisticStep::fit(scores, reached);
  if (!(step.slope > 0.0)) {
    throw Refusal({.problem = "the network has not learned to tell a neck", .cure = "train longer, or on more tests"});
  }
  return step;
}

PhaseScale between_extremes(std::span<const Example> examples, const std::vector<Eigen::MatrixXd>& embeddings) {
  Eigen::VectorXd early = Eigen::VectorXd::Zero(embeddings.front().rows());
  Eigen::VectorXd late = early;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const auto count = static_cast<double>(examples.size());
    early += embeddings[i].leftCols(static_cast<Eigen::Index>(examples[i].early_frames())).rowwise().mean() / count;
    late += embeddings[i].rightCols(necking_frames).rowwise().mean() / count;
  }
  // Without true grades, the last coordinate is on no common scale.
  late.tail(1) = early.tail(1);
  const Eigen::VectorXd axis = (late - early).normalized();
  const double start = axis.dot(early);

  // Wide steps leave the boundaries to the mixture.
  constexpr double steepness = 10.0;
  const double slope = steepness / std::max((late - early).norm(), 1e-6);
  return {.axis = std::vector<float>(axis.begin(), axis.end()),
          .transition = {-slope * start - steepness / 3.0, slope},
          .necking = {-slope * start - steepness * 2.0 / 3.0, slope}};
}

}  // namespace

PhaseScale calibrate(const NeckingModel& model, std::span<const Example> examples) {
  std::vector<Eigen::MatrixXd> embeddings(examples.size());
  parallel_for(examples.size(),
               [&](std::size_t i) { embeddings[i] = embed_frames(model, examples[i].specimen).unaltered; });
  const auto has_onset = [](const Example& example) {
    return first_lasting(example.true_rate_ratios, onset_rate_ratio).has_value();
  };
  if (static_cast<std::size_t>(std::ranges::count_if(examples, has_onset)) < least_true_onsets) {
    return between_extremes(examples, embeddings);
  }
  const Eigen::VectorXd axis = fit_axis(examples, embeddings);
  return {.axis = std::vector<float>(axis.begin(), axis.end()),
          .transition = fit_boundary(examples, embeddings, axis, transition_rate_ratio),
          .necking = fit_boundary(examples, embeddings, axis, onset_rate_ratio),
          .calibrated = true};
}

}  // namespace sheetlab::forming
