#include "forming/siamese/calibration.hpp"

#include <Eigen/LU>
#include <algorithm>

#include "core/errors.hpp"
#include "core/parallel.hpp"

namespace sheetlab::forming {
namespace {

constexpr double transition_rate_ratio = 2.0;
constexpr std::size_t least_true_onsets = 3;

/// Logistic regression of "the ratio is reached for good" on the first coordinate, by Newton's method.
PhaseBoundary fit_boundary(std::span<const Example> examples, const std::vector<Eigen::MatrixXd>& embeddings,
                           double ratio) {
  // Keeps the step finite where the two sides do not overlap.
  constexpr double ridge = 1e-3;
  Eigen::Vector2d line(0.0, 1.0);
  for (int iteration = 0; iteration < 40; ++iteration) {
    Eigen::Vector2d gradient = ridge * line;
    Eigen::Matrix2d curvature = ridge * Eigen::Matrix2d::Identity();
    for (std::size_t i = 0; i < examples.size(); ++i) {
      const std::vector<double>& ratios = examples[i].true_rate_ratios;
      const std::size_t first = first_lasting(ratios, ratio).value_or(ratios.size());
      for (std::size_t frame = 0; frame < ratios.size(); ++frame) {
        const Eigen::Vector2d terms(1.0, embeddings[i](0, static_cast<Eigen::Index>(frame)));
        const double probability = PhaseBoundary{}.passed(line.dot(terms));
        gradient += (probability - (frame >= first ? 1.0 : 0.0)) * terms;
        curvature += probability * (1.0 - probability) * terms * terms.transpose();
      }
    }
    line -= curvature.inverse() * gradient;
  }
  if (!(line(1) > 0.0)) {
    throw Refusal({.problem = "the network has not learned to tell a neck", .cure = "train longer, or on more tests"});
  }
  return {.score = -line(0) / line(1), .width = 1.0 / line(1)};
}

PhaseScale between_extremes(std::span<const Example> examples, const std::vector<Eigen::MatrixXd>& embeddings) {
  Eigen::VectorXd early = Eigen::VectorXd::Zero(embeddings.front().rows());
  Eigen::VectorXd late = early;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const auto count = static_cast<double>(examples.size());
    early += embeddings[i].leftCols(static_cast<Eigen::Index>(examples[i].early_frames())).rowwise().mean() / count;
    late += embeddings[i].rightCols(necking_frames).rowwise().mean() / count;
  }
  const Eigen::VectorXd axis = (late - early).normalized();
  const double start = axis.dot(early);
  const double length = std::max((late - early).norm(), 1e-6);
  // Wide steps leave the boundaries to the mixture.
  return {.axis = std::vector<float>(axis.begin(), axis.end()),
          .transition = {start + length / 3.0, length / 10.0},
          .necking = {start + 2.0 * length / 3.0, length / 10.0}};
}

}  // namespace

PhaseScale calibrate(const NeckingModel& model, std::span<const Example> examples) {
  std::vector<Eigen::MatrixXd> embeddings(examples.size());
  parallel_for(examples.size(), [&](std::size_t i) {
    learn::ConvPass pass(model.network, {.reduced_precision = model.reduced_precision()});
    embeddings[i] = embed_frames(pass, examples[i].specimen);
  });
  const auto has_onset = [](const Example& example) {
    return first_lasting(example.true_rate_ratios, onset_rate_ratio).has_value();
  };
  if (static_cast<std::size_t>(std::ranges::count_if(examples, has_onset)) < least_true_onsets) {
    return between_extremes(examples, embeddings);
  }
  std::vector<float> axis(model.network.output_size());
  axis.front() = 1.0F;
  return {.axis = axis,
          .transition = fit_boundary(examples, embeddings, transition_rate_ratio),
          .necking = fit_boundary(examples, embeddings, onset_rate_ratio),
          .calibrated = true};
}

}  // namespace sheetlab::forming
