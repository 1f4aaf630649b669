#include "forming/siamese/embedding.hpp"

#include <algorithm>

#include "core/parallel.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t frames_a_task = 32;

std::vector<double> measured_grades(const Specimen& specimen, std::size_t reach) {
  std::vector<double> grades;
  for (std::size_t frame = 0; frame <= specimen.last_frame(); ++frame) {
    const FrameSpan span = specimen.span_around(frame, reach);
    grades.push_back(grade_of(rate_ratio(specimen.sequence, specimen.neck, span.from, span.to)));
  }
  return grades;
}

/// From 1 for measured grades that run straight up to the onset, towards 0 for those that waver by more than the
/// network errs.
double steadiness(const std::vector<double>& grades) {
  constexpr double network_error = 0.08;
  constexpr std::size_t lag = 2;
  double squares = network_error * network_error / 4.0;
  double count = 1.0;
  for (std::size_t k = lag; k + lag < grades.size(); ++k) {
    const double around = (grades[k - lag] + grades[k + lag]) / 2.0;
    if (const double level = (around + grades[k]) / 2.0; level > -0.4 && level < 0.1) {
      squares += std::pow(grades[k] - around, 2);
      ++count;
    }
  }
  return 1.0 / (1.0 + squares / count / (network_error * network_error));
}

Eigen::VectorXd describe_image(learn::ConvPass& pass, std::span<const float> image) {
  const std::span<const float> embedding = pass.forward(image);
  Eigen::VectorXd description(embedding.size() + 1);
  std::ranges::copy(embedding, description.data());
  description[std::ssize(embedding)] = embedding.front();
  return description;
}

/// The mean over all mirror images does not depend on how the camera was mounted.
Eigen::VectorXd describe_mirror_images(learn::ConvPass& pass, std::span<float> image) {
  Eigen::VectorXd sum = describe_image(pass, image);
  for (const auto mirror : {mirror_rows, mirror_columns, mirror_rows}) {
    mirror(image);
    sum += describe_image(pass, image);
  }
  return sum / 4.0;
}

/// Towards which corner of the image the final growth leans.
cv::Point2d final_lean(const Specimen& specimen) {
  const cv::Mat2f last =
      GrowthField(specimen.sequence, specimen.span_around(specimen.last_frame())).crop(specimen.neck);
  cv::Point2d lean;
  for (auto pixel = last.begin(); pixel != last.end(); ++pixel) {
    lean += (cv::Point2d(pixel.pos()) - cv::Point2d(last.cols - 1, last.rows - 1) / 2.0) * (*pixel)[0];
  }
  return lean;
}

/// Random views that start from the mirror image in which the final growth leans right and down. So they show the
/// same, however the camera was mounted.
std::vector<View> random_views(std::size_t count, cv::Point2d lean, Random random) {
  std::vector<View> views(count);
  for (View& view : views) {
    view = View::random(random);
    view.flip_x = view.flip_x != (lean.x < 0.0);
    view.flip_y = view.flip_y != (lean.y < 0.0);
    view.turn_rad *= lean.x * lean.y < 0.0 ? -1.0 : 1.0;
  }
  return views;
}

void blend_and_smooth(const std::vector<double>& grades, Eigen::MatrixXd& all) {
  const Eigen::Index frames = all.cols();
  all.bottomRows(1) += steadiness(grades) * (Eigen::RowVectorXd::Map(grades.data(), frames) - all.row(0));
  for (int pass = 0; pass < 3; ++pass) {
    all.middleCols(1, frames - 2) =
        (0.4 * all.middleCols(1, frames - 2) + 0.3 * (all.leftCols(frames - 2) + all.rightCols(frames - 2))).eval();
  }
}

}  // namespace

float grade_of(double rate_ratio) {
  return static_cast<float>(std::clamp(std::log2(std::max(rate_ratio, 1.0)) / 4.0, 0.0, 1.0) - 0.5);
}

Eigen::VectorXd describe(learn::ConvPass& single_frame_pass, const Specimen& specimen, const FrameSpan& span) {
  std::vector<float> image(frame_image_shape.size());
  standardise(GrowthField(specimen.sequence, span).crop(specimen.neck), image);
  return describe_image(single_frame_pass, image);
}

Embeddings embed_frames(const NeckingModel& model, const Specimen& specimen, std::size_t augmented_views,
                        std::uint64_t seed) {
  const std::size_t frames = specimen.sequence.frames.size();
  // Bands of serrated flow even out over a longer span.
  const std::size_t reach = steadiness(measured_grades(specimen, 1)) < 0.55 ? 3 : 1;
  const cv::Point2d lean = final_lean(specimen);
  std::vector<std::vector<View>> views(augmented_views);
  for (std::size_t k = 0; k < augmented_views; ++k) {
    views[k] = random_views(frames, lean, Random(seed, k + 1));
  }
  const Eigen::MatrixXd blank(model.network.output_size() + 1, frames);
  Embeddings all{blank, std::vector(augmented_views, blank)};
  parallel_for((frames + frames_a_task - 1) / frames_a_task, [&](std::size_t task) {
    learn::ConvPass pass(model.network, {.reduced_precision = model.reduced_precision()});
    std::vector<float> image(frame_image_shape.size());
    for (std::size_t frame = task * frames_a_task; frame < std::min((task + 1) * frames_a_task, frames); ++frame) {
      const GrowthField growth(specimen.sequence, specimen.span_around(frame, reach));
      const auto column = static_cast<Eigen::Index>(frame);
      standardise(growth.crop(specimen.neck), image);
      all.unaltered.col(column) = describe_mirror_images(pass, image);
      for (std::size_t k = 0; k < augmented_views; ++k) {
        standardise(growth.crop(specimen.neck, views[k][frame]), image);
        all.augmented[k].col(column) = describe_image(pass, image);
      }
    }
  });
  const std::vector<double> grades = measured_grades(specimen, reach);
  blend_and_smooth(grades, all.unaltered);
  for (Eigen::MatrixXd& view : all.augmented) {
    blend_and_smooth(grades, view);
  }
  return all;
}

}  // namespace sheetlab::forming
