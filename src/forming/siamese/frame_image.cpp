#include "forming/siamese/frame_image.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace sheetlab::forming {
namespace {

/// The value that has 0.5 % of all before it in the given order.
template <class Order>
float percentile(std::span<const float> values, Order order) {
  const std::size_t rank = values.size() / 200;
  // The same rank in a subset bounds the answer, and leaves few values to select from.
  std::vector<float> candidates;
  for (std::size_t i = 0; i < values.size(); i += 13) {
    candidates.push_back(values[i]);
  }
  const auto select = [&] {
    std::ranges::nth_element(candidates, candidates.begin() + static_cast<long>(rank), order);
    return candidates[rank];
  };
  const float bound = select();
  candidates.resize(values.size());
  std::size_t count = 0;
  for (const float value : values) {
    candidates[count] = value;
    count += static_cast<std::size_t>(!order(bound, value));
  }
  candidates.resize(count);
  return select();
}

}  // namespace

View View::random(Random& random) {
  // Small shifts are the more common, so that the network learns to judge the centre rather than its neighbours.
  const double reach = random.uniform(0.0, 5.0);
  return {.shift_x = random.uniform(-reach, reach),
          .shift_y = random.uniform(-reach, reach),
          .turn_rad = random.uniform(-15.0, 15.0) * std::numbers::pi / 180.0,
          .flip_x = random.uniform() < 0.5,
          .flip_y = random.uniform() < 0.5};
}

cv::Mat2f crop_growth(const measurement::StrainSequence& sequence, const Neck& neck, FrameSpan span, const View& view) {
  const auto& [from, to] = std::tie(sequence.frames[span.from], sequence.frames[span.to]);
  cv::Mat2f growth(sequence.rows, sequence.columns);
  auto* pairs = growth.ptr<float>();
  for (std::size_t point = 0; point < to.major.size(); ++point) {
    pairs[2 * point] = to.major[point] - from.major[point];
    pairs[2 * point + 1] = to.minor[point] - from.minor[point];
  }
  const double scale_x = frame_image_pitch_mm / sequence.pitch_x_mm;
  const double scale_y = frame_image_pitch_mm / sequence.pitch_y_mm;
  if (std::max(scale_x, scale_y) > 1.5) {
    // Finer facets are averaged rather than skipped.
    cv::GaussianBlur(growth, growth, {}, scale_x / 2.0, scale_y / 2.0);
  }
  const double cos = std::cos(neck.angle_rad + view.turn_rad);
  const double sin = std::sin(neck.angle_rad + view.turn_rad);
  const cv::Matx22d linear = cv::Matx22d(scale_x, 0.0, 0.0, scale_y) * cv::Matx22d(cos, -sin, sin, cos) *
                             cv::Matx22d(view.flip_x ? -1.0 : 1.0, 0.0, 0.0, view.flip_y ? -1.0 : 1.0);
  const cv::Vec2d centre((frame_image_shape.width - 1) / 2.0 + view.shift_x,
                         (frame_image_shape.height - 1) / 2.0 + view.shift_y);
  const cv::Vec2d offset = cv::Vec2d(neck.column, neck.row) - linear * centre;
  cv::Mat2f cropped;
  cv::warpAffine(growth, cropped,
                 cv::Matx23d(linear(0, 0), linear(0, 1), offset[0], linear(1, 0), linear(1, 1), offset[1]),
                 {frame_image_shape.width, frame_image_shape.height}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return cropped;
}

void standardise(const cv::Mat2f& growth, std::span<float> image) {
  const auto* pairs = growth.ptr<float>();
  for (std::size_t pixel = 0; pixel < growth.total(); ++pixel) {
    image[3 * pixel] = pairs[2 * pixel];
    image[3 * pixel + 1] = pairs[2 * pixel + 1];
    image[3 * pixel + 2] = pairs[2 * pixel] + pairs[2 * pixel + 1];
  }
  const float low = percentile(image, std::less());
  const float high = percentile(image, std::greater());
  for (float& value : image) {
    value = std::min(std::max(value, low), high);
  }
  const cv::Mat1f values(1, static_cast<int>(image.size()), image.data());
  const auto count = static_cast<double>(image.size());
  const double mean = cv::sum(values)[0] / count;
  const double deviation = std::sqrt(std::max(values.dot(values) / count - mean * mean, 1e-14));
  values.convertTo(values, -1, 1.0 / deviation, -mean / deviation);
}

}  // namespace sheetlab::forming
