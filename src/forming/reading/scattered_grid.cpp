#include "forming/reading/scattered_grid.hpp"

#include <algorithm>
#include <complex>
#include <numbers>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/sheet_shape.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
using Neighbour = ScatteredGrid::Neighbour;
namespace {

using Place = std::complex<double>;
constexpr double full_turn = 2.0 * std::numbers::pi;
/// In pitches: the reach of the interpolation, of a node's nearest point, and of a point that counts as on the node.
constexpr float reach = 2.0F;
constexpr float nearest_reach = 0.9F;
constexpr float on_node = 0.03F;
constexpr std::size_t most_neighbours = 9;

std::vector<Place> flattened(const DicStage& reference) {
  std::vector<Position> positions(reference.facets.size());
  std::ranges::transform(reference.facets, positions.begin(), &DicStage::Facet::position_mm);
  const SheetPlane plane = SheetPlane::through(positions);
  std::vector<Place> places;
  for (const Position& position : positions) {
    const cv::Vec3d local = plane.local_mm(position);
    places.emplace_back(local[0], local[1]);
  }
  return places;
}

struct Lattice {
  double pitch_mm = 0.0;
  Place turn = 1.0;
};

/// From the four nearest neighbours of a sample of the points.
Lattice lattice_of(const std::vector<Place>& places) {
  std::vector<double> spacings;
  Place fourfold;
  std::vector<Place> offsets(places.size());
  for (std::size_t i = 0; i < places.size(); i += 1 + places.size() / 150) {
    std::ranges::transform(places, offsets.begin(), [&](const Place& other) { return other - places[i]; });
    std::ranges::partial_sort(offsets, offsets.begin() + 5, {}, [](const Place& offset) { return std::norm(offset); });
    spacings.push_back((std::abs(offsets[2]) + std::abs(offsets[3])) / 2.0);
    for (int k = 1; k <= 3; ++k) {
      fourfold += std::polar(1.0 / 3.0, 4.0 * std::arg(offsets[k]));
    }
  }
  const bool is_square = std::abs(fourfold) > 0.8 * static_cast<double>(spacings.size());
  return {median(spacings), std::polar(1.0, is_square ? std::arg(fourfold) / 4.0 : 0.0)};
}

/// In pitches from the grid's first node.
std::vector<cv::Point2d> on_lattice(const std::vector<Place>& places, const Lattice& lattice) {
  std::vector<cv::Point2d> points;
  Place phase_u;
  Place phase_v;
  for (const Place& place : places) {
    const Place turned = place / lattice.turn / lattice.pitch_mm;
    points.emplace_back(turned.real(), turned.imag());
    phase_u += std::polar(1.0, full_turn * turned.real());
    phase_v += std::polar(1.0, full_turn * turned.imag());
  }
  cv::Point2d origin = cv::Point2d(std::arg(phase_u), std::arg(phase_v)) / full_turn;
  origin += cv::Point2d(std::round(std::ranges::min(points, {}, &cv::Point2d::x).x - origin.x),
                        std::round(std::ranges::min(points, {}, &cv::Point2d::y).y - origin.y));
  for (cv::Point2d& point : points) {
    point -= origin;
  }
  return points;
}

float square_of(const Neighbour& neighbour) { return neighbour.u * neighbour.u + neighbour.v * neighbour.v; }

void keep_nearest(std::vector<Neighbour>& neighbours) {
  std::ranges::sort(neighbours, {}, square_of);
  const float nearest = neighbours.empty() ? reach : std::sqrt(square_of(neighbours.front()));
  neighbours.resize(nearest > nearest_reach ? 0 : nearest < on_node ? 1 : std::min(neighbours.size(), most_neighbours));
  neighbours.shrink_to_fit();
}

using Values = cv::Vec<float, 5>;

/// The value at the node of a plane through the valid neighbours, whose weights rise steeply with their nearness.
std::optional<Values> interpolate_at(std::span<const Neighbour> neighbours, const std::vector<Values>& values) {
  if (neighbours.empty() || std::isnan(values[neighbours.front().point][0])) {
    return std::nullopt;
  }
  const Values& nearest = values[neighbours.front().point];
  if (square_of(neighbours.front()) < on_node * on_node) {
    return nearest;
  }
  const auto terms_of = [&](const Neighbour& neighbour) {
    const double weight = std::isnan(values[neighbour.point][0]) ? 0.0 : std::pow(square_of(neighbour) + 0.02, -2);
    return std::pair(weight, cv::Vec3d(1.0, neighbour.u, neighbour.v));
  };
  cv::Matx33d moments;
  for (const Neighbour& neighbour : neighbours) {
    const auto [weight, terms] = terms_of(neighbour);
    moments += weight * terms * terms.t();
  }
  const cv::Vec3d shares = moments.solve(cv::Vec3d(1.0, 0.0, 0.0), cv::DECOMP_LU);
  Values sum = nearest;
  double leverage = 0.0;
  for (const Neighbour& neighbour : neighbours) {
    if (const auto [weight, terms] = terms_of(neighbour); weight > 0.0) {
      const double share = weight * shares.dot(terms);
      sum += static_cast<float>(share) * (values[neighbour.point] - nearest);
      leverage += std::abs(share);
    }
  }
  // Points on one line fix no plane, and far outside them a plane is a guess.
  return leverage > 0.99 && leverage < 4.0 ? std::optional(sum) : std::nullopt;
}

}  // namespace

ScatteredGrid::ScatteredGrid(const DicStage& reference, const std::filesystem::path& source)
    : points_(reference.facets.size()) {
  const std::vector<Place> places = flattened(reference);
  const Lattice lattice = lattice_of(places);
  const std::vector<cv::Point2d> points = on_lattice(places, lattice);
  const double columns = std::round(std::ranges::max(points, {}, &cv::Point2d::x).x) + 1.0;
  const double rows = std::round(std::ranges::max(points, {}, &cv::Point2d::y).y) + 1.0;
  if (!(columns * rows < 20.0 * static_cast<double>(points.size()))) {
    throw InputError({.file = source,
                      .problem = "the points do not cover one area evenly",
                      .cure = "export one surface component, without stray points"});
  }
  shape_ = {static_cast<int>(columns), static_cast<int>(rows), lattice.pitch_mm, lattice.pitch_mm};
  neighbours_.resize(static_cast<std::size_t>(shape_.columns) * shape_.rows);
  for (int point = 0; point < std::ssize(points); ++point) {
    point_of_id_.emplace(reference.facets[point].column, point);
    const cv::Rect near = cv::Rect(cvRound(points[point].x) - 2, cvRound(points[point].y) - 2, 5, 5) &
                          cv::Rect(0, 0, shape_.columns, shape_.rows);
    for (int row = near.y; row < near.br().y; ++row) {
      for (int column = near.x; column < near.br().x; ++column) {
        const Neighbour neighbour{point, static_cast<float>(points[point].x - column),
                                  static_cast<float>(points[point].y - row)};
        if (square_of(neighbour) < reach * reach) {
          neighbours_[row * shape_.columns + column].push_back(neighbour);
        }
      }
    }
  }
  std::ranges::for_each(neighbours_, keep_nearest);
}

StrainFrame ScatteredGrid::resample(const DicStage& stage) const {
  std::vector<Values> values(points_, Values::all(lost));
  for (const auto& [id, row, position, major, minor] : stage.facets) {
    if (const auto known = point_of_id_.find(id); known != point_of_id_.end()) {
      values[known->second] = {major, minor, position[0], position[1], position[2]};
    }
  }
  StrainFrame frame = lost_frame(shape_);
  for (std::size_t node = 0; node < neighbours_.size(); ++node) {
    if (const auto found = interpolate_at(neighbours_[node], values)) {
      const Values& value = *found;
      frame.major[node] = value[0];
      frame.minor[node] = value[1];
      frame.positions_mm[node] = {value[2], value[3], value[4]};
    }
  }
  return frame;
}

}  // namespace sheetlab::forming
