#include "forming/simulation/virtual_dic.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/option_range.hpp"

namespace sheetlab::forming {
using fem::membrane::Mesh;
using fem::membrane::Point;
namespace {

constexpr double facet_size_in_pitches = 1.3;
constexpr double sparse_interval_s = 2.5;

/// A weighted sum of consecutive entries.
struct Stencil {
  Eigen::Index first = 0;
  Eigen::VectorXd weights;
};

std::vector<Stencil> stencils_of(const Eigen::MatrixXd& matrix) {
  std::vector<Stencil> stencils;
  for (const auto& row : matrix.rowwise()) {
    Eigen::Index first = 0;
    Eigen::Index last = row.size() - 1;
    while (first < last && row(first) == 0.0) {
      ++first;
    }
    while (first < last && row(last) == 0.0) {
      --last;
    }
    stencils.push_back({first, row.segment(first, last - first + 1)});
  }
  return stencils;
}

/// From node values along one axis to each facet's mean, and to the level and slope of a line over its window.
struct AxisOperators {
  std::vector<Stencil> facet, level, slope;
};

AxisOperators axis_operators(const std::vector<double>& nodes_mm, double extent_mm, const DicOptions& options) {
  constexpr int samples = 7;
  const double size_mm = facet_size_in_pitches * options.pitch_mm;
  const int count = 1 + static_cast<int>((extent_mm - size_mm) / options.pitch_mm);
  Eigen::MatrixXd facet = Eigen::MatrixXd::Zero(count, static_cast<Eigen::Index>(nodes_mm.size()));
  for (int i = 0; i < count; ++i) {
    for (int sample = 0; sample < samples; ++sample) {
      const double place = (i - (count - 1) / 2.0) * options.pitch_mm + size_mm * ((sample + 0.5) / samples - 0.5);
      const auto above = std::upper_bound(nodes_mm.begin() + 1, nodes_mm.end() - 1, place) - nodes_mm.begin();
      const double share = (place - nodes_mm[above - 1]) / (nodes_mm[above] - nodes_mm[above - 1]);
      facet(i, above - 1) += (1.0 - share) / samples;
      facet(i, above) += share / samples;
    }
  }
  Eigen::MatrixXd level = Eigen::MatrixXd::Zero(count, facet.cols());
  Eigen::MatrixXd slope = level;
  for (int i = 0; i < count; ++i) {
    const int first = std::max(0, i - options.window / 2);
    const int last = std::min(count - 1, i + options.window / 2);
    const double width = last - first + 1;
    for (int j = first; j <= last; ++j) {
      level.row(i) += facet.row(j) / width;
      slope.row(i) +=
          facet.row(j) * (j - (first + last) / 2.0) * 12.0 / (width * (width * width - 1.0) * options.pitch_mm);
    }
  }
  return {stencils_of(facet), stencils_of(level), stencils_of(slope)};
}

Eigen::Vector3d weighted(const std::vector<Point>& nodes, std::size_t columns, const Stencil& in_x,
                         const Stencil& in_y) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (Eigen::Index j = 0; j < in_y.weights.size(); ++j) {
    for (Eigen::Index i = 0; i < in_x.weights.size(); ++i) {
      const Point& node = nodes[(in_y.first + j) * columns + in_x.first + i];
      sum += in_x.weights(i) * in_y.weights(j) * Eigen::Vector3d(node[0], node[1], node[2]);
    }
  }
  return sum;
}

}  // namespace

void DicOptions::validate() const {
  require_range("the facet pitch in mm", pitch_mm, 0.1, 1.5);
  require_range("the field of view in mm", field_mm, 15.0, 2.0 * fem::membrane::Blank::fine_reach_mm);
  require_range("the number of dense stages", dense_stages, 10, 2000);
  require_range("the noise", noise, 0.0, 0.01);
  require_range("the share of lost points", lost_share, 0.0, 0.1);
  if (window != 3 && window != 5 && window != 7 && window != 9) {
    throw InputError({.problem = fmt::format("the strain window is {}", window), .cure = "take 3, 5, 7 or 9 facets"});
  }
}

CleanMeasurement measure(const fem::membrane::NakajimaRun& run, const fem::membrane::NakajimaTest& test,
                         const DicOptions& options) {
  // The field lies within the shaft, where the mesh is a plain grid.
  const Mesh& mesh = run.mesh;
  std::vector<double> x_mm(mesh.columns);
  std::vector<double> y_mm(mesh.rows());
  for (std::size_t i = 0; i < x_mm.size(); ++i) {
    x_mm[i] = mesh.nodes[mesh.rows() / 2 * mesh.columns + i].x_mm;
  }
  for (std::size_t j = 0; j < y_mm.size(); ++j) {
    y_mm[j] = mesh.nodes[j * mesh.columns + mesh.columns / 2].y_mm;
  }
  const AxisOperators in_x = axis_operators(x_mm, std::min(options.field_mm, test.blank.width_mm), options);
  const AxisOperators in_y = axis_operators(y_mm, options.field_mm, options);
  CleanMeasurement seen{.sequence = {.columns = static_cast<int>(in_x.facet.size()),
                                     .rows = static_cast<int>(in_y.facet.size()),
                                     .pitch_x_mm = options.pitch_mm,
                                     .pitch_y_mm = options.pitch_mm},
                        .sees_free_edges = test.blank.width_mm <= options.field_mm};
  const auto sparse_stride = static_cast<std::size_t>(std::ceil(sparse_interval_s * test.frames_per_s));
  for (std::size_t frame = 0; frame < run.frames.size(); ++frame) {
    if (frame % sparse_stride != 0 && frame + options.dense_stages < run.frames.size()) {
      continue;
    }
    measurement::StrainFrame strains{.stage = static_cast<long>(seen.sequence.frames.size()),
                                     .time_s = static_cast<double>(frame) / test.frames_per_s};
    std::vector<Point>& positions = seen.positions_mm.emplace_back();
    for (int j = 0; j < seen.sequence.rows; ++j) {
      for (int i = 0; i < seen.sequence.columns; ++i) {
        const Eigen::Vector3f place =
            weighted(run.frames[frame], mesh.columns, in_x.facet[i], in_y.facet[j]).cast<float>();
        const Eigen::Vector3d a = weighted(run.frames[frame], mesh.columns, in_x.slope[i], in_y.level[j]);
        const Eigen::Vector3d b = weighted(run.frames[frame], mesh.columns, in_x.level[i], in_y.slope[j]);
        const double centre = (a.squaredNorm() + b.squaredNorm()) / 2.0;
        const double radius = std::sqrt(std::pow(a.squaredNorm() - centre, 2) + std::pow(a.dot(b), 2));
        positions.push_back({place.x(), place.y(), place.z()});
        strains.major.push_back(static_cast<float>(std::log(centre + radius) / 2.0));
        strains.minor.push_back(static_cast<float>(std::log(centre - radius) / 2.0));
      }
    }
    seen.sequence.frames.push_back(std::move(strains));
  }
  return seen;
}

}  // namespace sheetlab::forming
