#include "forming/reading/coordinate_strains.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "forming/fields.hpp"

namespace sheetlab::forming {
namespace {

constexpr double half_window_mm = 0.85;

int reach_of(double pitch_mm) { return std::max(static_cast<int>(std::lround(half_window_mm / pitch_mm)), 1); }

/// Sums over each node's window, weighted by powers of the offsets along the rows (u) and the columns (v).
class WindowSums {
 public:
  explicit WindowSums(const StrainSequence& shape)
      : reach_u_(shape.coverage == Coverage::field ? reach_of(shape.pitch_x_mm) : 0),
        reach_v_(reach_of(shape.pitch_y_mm)) {}

  [[nodiscard]] cv::Mat operator()(const cv::Mat& field, int power_u, int power_v) const {
    cv::Mat sums;
    cv::sepFilter2D(field, sums, -1, powers(reach_u_, power_u), powers(reach_v_, power_v), {-1, -1}, 0.0,
                    cv::BORDER_CONSTANT);
    return sums;
  }

 private:
  static cv::Mat1f powers(int reach, int power) {
    cv::Mat1f kernel(1, 2 * reach + 1);
    for (int offset = -reach; offset <= reach; ++offset) {
      kernel(offset + reach) = static_cast<float>(std::pow(offset, power));
    }
    return kernel;
  }

  int reach_u_;
  int reach_v_;
};

/// A surface's tangents by least squares over the valid nodes of each window, times a factor that is the same for
/// every surface.
class Tangents {
 public:
  Tangents(const WindowSums& sums, const cv::Mat1b& valid, const std::vector<Position>& positions) {
    cv::Mat3f centred;
    const cv::Mat field = cv::Mat(valid.size(), CV_32FC3, const_cast<Position*>(positions.data()));
    centred.create(valid.size());
    centred = cv::Vec3f();
    // Large coordinates would cost the sums their digits.
    cv::subtract(field, cv::mean(field, valid), centred, valid);
    sum_ = sums(centred, 0, 0);
    by_u_ = sums(centred, 1, 0);
    by_v_ = sums(centred, 0, 1);
  }

  /// About the window's centroid.
  [[nodiscard]] std::pair<cv::Vec3d, cv::Vec3d> moments(int node, double mean_u, double mean_v) const {
    return {cv::Vec3d(by_u_(node)) - mean_u * cv::Vec3d(sum_(node)),
            cv::Vec3d(by_v_(node)) - mean_v * cv::Vec3d(sum_(node))};
  }

 private:
  cv::Mat3f sum_, by_u_, by_v_;
};

}  // namespace

void set_strains_from_positions(const SheetGrid& grid, StrainFrame& frame) {
  const StrainSequence& shape = grid.shape();
  cv::Mat1b valid(shape.rows, shape.columns);
  for (int node = 0; node < std::ssize(frame.major); ++node) {
    valid(node) = std::isnan(frame.positions_mm[node][0] + grid.reference_mm()[node][0]) ? 0 : 1;
  }
  const WindowSums sums(shape);
  const cv::Mat1f weights = valid;
  const std::array<cv::Mat1f, 3> counts{sums(weights, 0, 0), sums(weights, 1, 0), sums(weights, 0, 1)};
  const Tangents before(sums, valid, grid.reference_mm());
  const Tangents after(sums, valid, frame.positions_mm);
  for (int node = 0; node < std::ssize(frame.major); ++node) {
    frame.major[node] = frame.minor[node] = lost;
    const double count = counts[0](node);
    if (valid(node) == 0 || count < (shape.coverage == Coverage::field ? 4.0 : 2.0)) {
      continue;
    }
    // The first moments are the tangents mixed by one matrix before and after, which leaves the stretches alone.
    const auto [old_u, old_v] = before.moments(node, counts[1](node) / count, counts[2](node) / count);
    const auto [new_u, new_v] = after.moments(node, counts[1](node) / count, counts[2](node) / count);
    if (shape.coverage != Coverage::field) {
      frame.major[node] = static_cast<float>(std::log(new_v.dot(new_v) / old_v.dot(old_v)) / 2.0);
      frame.minor[node] = 0.0F;
      continue;
    }
    const cv::Matx22d old_metric(old_u.dot(old_u), old_u.dot(old_v), old_u.dot(old_v), old_v.dot(old_v));
    const cv::Matx22d new_metric(new_u.dot(new_u), new_u.dot(new_v), new_u.dot(new_v), new_v.dot(new_v));
    if (cv::determinant(old_metric) > 0.01 * std::pow(cv::trace(old_metric), 2)) {
      const cv::Matx22d stretches = old_metric.inv() * new_metric;
      const double centre = cv::trace(stretches) / 2.0;
      const double radius = std::sqrt(std::max(centre * centre - cv::determinant(stretches), 0.0));
      if (centre - radius > 1e-3) {
        frame.major[node] = std::log(static_cast<float>(centre + radius)) / 2.0F;
        frame.minor[node] = std::log(static_cast<float>(centre - radius)) / 2.0F;
      }
    }
  }
}

}  // namespace sheetlab::forming
