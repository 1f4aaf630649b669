#include "indentation/paper/image_clusters.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/series.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/render/colour_map.hpp"

namespace sheetlab::indentation {
namespace {

/// A row a pixel, from 0 to 1. The palette's hue falls evenly with the height.
cv::Mat1f pixel_rows(const FramedImage& image) {
  if (image.kind == IndentView::Kind::photo) {
    return cv::Mat(image.values);
  }
  const measurement::HeightMap map{.columns = image.side, .rows = image.side, .height_um = image.values};
  cv::Mat1f rows;
  cv::Mat(colour_pixels(render_colour_map(map, image.frame.low_um, image.frame.high_um, "rainbow")))
      .reshape(1, image.side * image.side)
      .convertTo(rows, CV_32F, 1.0 / 255.0);
  return rows;
}

std::vector<int> even_steps(const std::vector<float>& values, int clusters) {
  const double low = quantile({values.begin(), values.end()}, 0.005);
  const double span = std::max(quantile({values.begin(), values.end()}, 0.995) - low, 1e-6);
  std::vector<int> labels(values.size());
  std::ranges::transform(values, labels.begin(), [&](float value) {
    return static_cast<int>(std::clamp(clusters * (value - low) / span, 0.0, clusters - 1.0));
  });
  return labels;
}

/// Its cost grows with the square of the pixels, so a few hundred stand for all.
double sampled_silhouette(const cv::Mat1f& rows, const std::vector<int>& labels) {
  constexpr int stride = 61;
  Eigen::MatrixXd points(rows.rows / stride, rows.cols);
  std::vector<int> sampled(points.rows());
  for (int i = 0; i < points.rows(); ++i) {
    points.row(i) = Eigen::RowVectorXf::Map(rows[i * stride], rows.cols).cast<double>();
    sampled[i] = labels[i * stride];
  }
  return mean_silhouette(points, sampled);
}

}  // namespace

ImageClusters cluster_image(const FramedImage& image, int clusters) {
  const cv::Mat1f rows = pixel_rows(image);
  std::vector<int> labels = even_steps(image.values, clusters);
  cv::Mat1f centroids;
  cv::kmeans(rows, clusters, labels, {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 100, 5e-4}, 1,
             cv::KMEANS_USE_INITIAL_LABELS, centroids);

  const bool is_photo = image.kind == IndentView::Kind::photo;
  cv::Mat1f keys = centroids;
  if (!is_photo) {
    cv::Mat hues;
    cv::cvtColor(cv::Mat(centroids).reshape(3), hues, cv::COLOR_RGB2HSV);
    keys = hues.reshape(1);
  }
  std::vector<int> order(clusters);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int cluster) { return keys(cluster, 0); });

  ImageClusters found{Eigen::RowVectorXd(clusters * rows.cols), {}, sampled_silhouette(rows, labels)};
  for (int i = 0; i < clusters; ++i) {
    if (is_photo) {
      found.features[i] = static_cast<double>(std::ranges::count(labels, order[i])) / rows.rows;
    } else {
      // Counted from 1, because the network's margins are shares of a feature's size, and a channel is often 0.
      found.features.segment(3 * i, 3) = Eigen::RowVector3f::Map(centroids[order[i]]).cast<double>().array() + 1.0;
    }
    found.representatives.push_back(is_photo ? found.features[i] : keys(order[i], 0));
  }
  return found;
}

double mean_silhouette(const Eigen::MatrixXd& points, const std::vector<int>& labels) {
  std::vector<double> sizes(std::ranges::max(labels) + 1);
  std::ranges::for_each(labels, [&](int label) { ++sizes[label]; });
  double total = 0.0;
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    std::vector<double> sums(sizes.size());
    for (Eigen::Index j = 0; j < points.rows(); ++j) {
      sums[labels[j]] += (points.row(i) - points.row(j)).norm();
    }
    double nearest = INFINITY;
    for (int other = 0; other < std::ssize(sizes); ++other) {
      nearest = other != labels[i] && sizes[other] > 0.0 ? std::min(nearest, sums[other] / sizes[other]) : nearest;
    }
    const double own = sums[labels[i]] / (sizes[labels[i]] - 1.0);
    // A point that is alone in its cluster, or has no other cluster, counts as 0.
    const double silhouette = (nearest - own) / std::max(nearest, own);
    total += std::isnan(silhouette) ? 0.0 : silhouette;
  }
  return total / static_cast<double>(points.rows());
}

}  // namespace sheetlab::indentation
