#include "forming/siamese/frame_image.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace sheetlab::forming {
namespace {

constexpr int side = frame_image_shape.width;
constexpr int row_values = side * frame_image_shape.channels;
static_assert(frame_image_shape.height == side);

/// An image's values, dealt out in turn to many groups: a row is a group.
using Groups = Eigen::Array<float, 2 * row_values, side / 2>;
using GroupValues = Eigen::Array<float, Groups::RowsAtCompileTime, 1>;

/// The value that has 0.5 % of all before it in the given order; `leaders` are the groups' first in that order.
template <class Order>
float percentile(const Eigen::Map<Groups>& groups, const GroupValues& leaders, Order order) {
  constexpr int rank = Groups::SizeAtCompileTime / 200;
  // The same rank among the leaders bounds the answer, and leaves few groups and values to select from.
  std::array<float, Groups::SizeAtCompileTime + 1> candidates;
  const auto select = [&](int count) {
    std::nth_element(candidates.begin(), candidates.begin() + rank, candidates.begin() + count, order);
    return candidates[rank];
  };
  std::copy(leaders.begin(), leaders.end(), candidates.begin());
  const float bound = select(GroupValues::SizeAtCompileTime);
  int count = 0;
  for (int group = 0; group < groups.rows(); ++group) {
    for (int k = 0; k < groups.cols() && !order(bound, leaders[group]); ++k) {
      candidates[count] = groups(group, k);
      count += static_cast<int>(!order(bound, groups(group, k)));
    }
  }
  return select(count);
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

GrowthField::GrowthField(const measurement::StrainSequence& sequence, FrameSpan span)
    : growth_(sequence.rows, sequence.columns),
      points_per_pixel_(frame_image_pitch_mm / sequence.pitch_x_mm, 0.0, 0.0,
                        frame_image_pitch_mm / sequence.pitch_y_mm) {
  const auto& [from, to] = std::tie(sequence.frames[span.from], sequence.frames[span.to]);
  auto* pairs = growth_.ptr<float>();
  for (std::size_t point = 0; point < to.major.size(); ++point) {
    pairs[2 * point] = to.major[point] - from.major[point];
    pairs[2 * point + 1] = to.minor[point] - from.minor[point];
  }
  if (std::max(points_per_pixel_(0, 0), points_per_pixel_(1, 1)) > 1.5) {
    // Finer facets are averaged rather than skipped.
    cv::GaussianBlur(growth_, growth_, {}, points_per_pixel_(0, 0) / 2.0, points_per_pixel_(1, 1) / 2.0);
  }
}

// OpenCV's warpAffine has no vector code for two channels, and takes six times as long.
cv::Mat2f GrowthField::crop(const Neck& neck, const View& view) const {
  const double cos = std::cos(neck.angle_rad + view.turn_rad);
  const double sin = std::sin(neck.angle_rad + view.turn_rad);
  const cv::Matx22d linear = points_per_pixel_ * cv::Matx22d(cos, -sin, sin, cos) *
                             cv::Matx22d(view.flip_x ? -1.0 : 1.0, 0.0, 0.0, view.flip_y ? -1.0 : 1.0);
  const cv::Vec2d centre((side - 1) / 2.0 + view.shift_x, (side - 1) / 2.0 + view.shift_y);
  using Line = Eigen::Array<float, side, 1>;
  using PointPair = Eigen::Map<const Eigen::Array4f>;
  const Line columns = Line::LinSpaced(0.0F, side - 1.0F);
  const auto* field = growth_.ptr<float>();
  const int field_row = 2 * growth_.cols;
  cv::Mat2f cropped(side, side);
  for (int row = 0; row < side; ++row) {
    const cv::Vec2f first = cv::Vec2d(neck.column, neck.row) + linear * (cv::Vec2d(0.0, row) - centre);
    const auto places = [&](int axis, int points) {
      const auto last = static_cast<float>(points - 1);
      const Line place = (first[axis] + static_cast<float>(linear(axis, 0)) * columns).max(0.0F).min(last);
      const Eigen::Array<int, side, 1> before = place.min(last - 1.0F).cast<int>();
      return std::pair(before, Line(place - before.cast<float>()));
    };
    const auto [left, rightwards] = places(0, growth_.cols);
    const auto [top, downwards] = places(1, growth_.rows);
    auto* pixels = cropped.ptr<float>(row);
    for (int column = 0; column < side; ++column) {
      const float* corner = field + top[column] * field_row + 2 * left[column];
      const Eigen::Array4f ends =
          PointPair(corner) + downwards[column] * (PointPair(corner + field_row) - PointPair(corner));
      pixels[2 * column] = ends[0] + rightwards[column] * (ends[2] - ends[0]);
      pixels[2 * column + 1] = ends[1] + rightwards[column] * (ends[3] - ends[1]);
    }
  }
  return cropped;
}

void standardise(const cv::Mat2f& growth, std::span<float> image) {
  const auto* pairs = growth.ptr<float>();
  for (int pixel = 0; pixel < side * side; ++pixel) {
    const float major = pairs[2 * pixel];
    const float minor = pairs[2 * pixel + 1];
    image[3 * pixel] = major;
    image[3 * pixel + 1] = minor;
    image[3 * pixel + 2] = major + minor;
  }
  Eigen::Map<Groups> groups(image.data());
  GroupValues least = groups.col(0);
  GroupValues greatest = least;
  for (const auto& values : groups.colwise()) {
    least = least.min(values);
    greatest = greatest.max(values);
  }
  const float low = percentile(groups, least, std::less());
  const float high = percentile(groups, greatest, std::greater());
  // Summed about a middle value, floats keep enough digits.
  const float middle = (low + high) / 2.0F;
  GroupValues sums = GroupValues::Zero();
  GroupValues squares = sums;
  for (auto values : groups.colwise()) {
    values = values.max(low).min(high) - middle;
    sums += values;
    squares += values.square();
  }
  const double mean = sums.cast<double>().sum() / static_cast<double>(image.size());
  const double variance = squares.cast<double>().sum() / static_cast<double>(image.size()) - mean * mean;
  groups = (groups - static_cast<float>(mean)) * static_cast<float>(1.0 / std::sqrt(std::max(variance, 1e-14)));
}

void mirror_rows(std::span<float> image) {
  Eigen::Map<Eigen::Array<float, row_values, side>>(image.data()).rowwise().reverseInPlace();
}

void mirror_columns(std::span<float> image) {
  for (int row = 0; row < side; ++row) {
    Eigen::Map<Eigen::Array<float, frame_image_shape.channels, side>>(&image[row * row_values])
        .rowwise()
        .reverseInPlace();
  }
}

}  // namespace sheetlab::forming
