// After part 2 of Jaremenko et al.: histograms of oriented gradients describe the growth around the neck, a one-class
// SVM learns those of the first half of the frames, and two Gaussians turn its scores into a necking probability.
#include <algorithm>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/series.hpp"
#include "forming/onset.hpp"
#include "forming/siamese/frame_image.hpp"
#include "learn/monotone_fit.hpp"
#include "learn/one_class_svm.hpp"

namespace sheetlab::forming {
namespace {

constexpr int cell_size = 8;
constexpr int cells_a_side = 3;
constexpr int bins = 9;
constexpr std::size_t most_normal_frames = 200;

/// The gradients are relative to the patch's mean growth. The usual normalisation by blocks would make noise look
/// like an edge.
Eigen::VectorXd gradient_histograms(const Specimen& specimen, std::size_t frame) {
  constexpr int side = cell_size * cells_a_side;
  constexpr int margin = (frame_image_shape.width - side) / 2;
  cv::Mat1f growth;
  cv::extractChannel(GrowthField(specimen.sequence, specimen.span_around(frame)).crop(specimen.neck), growth, 0);
  const cv::Mat1f patch = growth(cv::Rect(margin, margin, side, side));
  const double scale = 1.0 / (8.0 * cell_size * cell_size * std::max(cv::mean(patch)[0], 1e-6));
  cv::Mat1f by_x;
  cv::Mat1f by_y;
  cv::Sobel(patch, by_x, -1, 1, 0, 3, scale);
  cv::Sobel(patch, by_y, -1, 0, 1, 3, scale);
  Eigen::VectorXd histograms = Eigen::VectorXd::Zero(cells_a_side * cells_a_side * bins);
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double place = bins * (std::atan2(by_y(row, column), by_x(row, column)) / std::numbers::pi + 2.0) - 0.5;
      const double size = std::sqrt(by_x(row, column) * by_x(row, column) + by_y(row, column) * by_y(row, column));
      const int cell = row / cell_size * cells_a_side + column / cell_size;
      const int below = cvFloor(place);
      histograms[cell * bins + below % bins] += size * (below + 1 - place);
      histograms[cell * bins + (below + 1) % bins] += size * (place - below);
    }
  }
  return histograms;
}

/// The share of the lower of two Gaussians of one variance, fitted by expectation maximisation.
std::vector<double> lower_shares(const std::vector<double>& scores) {
  std::array centres{std::ranges::min(scores), median(scores)};
  double variance = std::pow(centres[1] - centres[0], 2) / 16.0 + 1e-30;
  double weight = 0.2;
  std::vector<double> shares(scores.size());
  const auto count = static_cast<double>(scores.size());
  for (int round = 0; round < 50; ++round) {
    std::ranges::transform(scores, shares.begin(), [&](double score) {
      const double lead = (std::pow(score - centres[0], 2) - std::pow(score - centres[1], 2)) / (2.0 * variance);
      return 1.0 / (1.0 + (1.0 - weight) / weight * std::exp(lead));
    });
    weight = std::clamp(mean(shares), 1e-6, 1.0 - 1e-6);
    centres = {};
    for (std::size_t i = 0; i < scores.size(); ++i) {
      centres[0] += shares[i] * scores[i] / (weight * count);
      centres[1] += (1.0 - shares[i]) * scores[i] / ((1.0 - weight) * count);
    }
    variance = 1e-30;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      variance +=
          std::lerp(std::pow(scores[i] - centres[1], 2), std::pow(scores[i] - centres[0], 2), shares[i]) / count;
    }
  }
  return shares;
}

Finding by_hog_svm(const Specimen& specimen) {
  if (!specimen.has_field() || !specimen.crack) {
    return {.reason = "the method needs full strain fields up to a crack"};
  }
  if (std::string reason = specimen.why_no_neck(); !reason.empty()) {
    return {.reason = std::move(reason)};
  }
  const auto frames = std::ssize(specimen.sequence.frames);
  Eigen::MatrixXd features(cells_a_side * cells_a_side * bins, frames);
  for (Eigen::Index frame = 0; frame < frames; ++frame) {
    features.col(frame) = gradient_histograms(specimen, frame);
  }
  const Eigen::MatrixXd normal = features(Eigen::all, Eigen::seq(1, frames / 2, 1 + frames / 2 / most_normal_frames));
  // The kernel's width lies between the normal frames' scatter and the way to the last frame.
  const Eigen::VectorXd centre = normal.rowwise().mean();
  const double scatter = (normal.colwise() - centre).colwise().squaredNorm().mean();
  const double way = (features.rightCols(1) - centre).squaredNorm();
  const std::vector<double> scores =
      learn::one_class_scores(normal, features, {.gamma = 1.0 / std::max(std::sqrt(scatter * way), 1e-12)});
  return limits_by_probability(specimen, learn::monotone_fit(lower_shares(scores)));
}

}  // namespace

std::vector<Finding> hog_svm_limits(std::span<const Specimen> repeats, const MethodContext& /*context*/) {
  return one_by_one(repeats, by_hog_svm);
}

}  // namespace sheetlab::forming
