#pragma once

#include <array>
#include <numbers>

namespace sheetlab::fem {

/// The eight serendipity shape functions and their derivatives at one point, in the order of QuadMesh::nodes_of.
struct QuadShape {
  std::array<double, 8> value{};
  std::array<double, 8> by_xi{};
  std::array<double, 8> by_eta{};
};

[[nodiscard]] constexpr QuadShape quad_shape(double xi, double eta) {
  constexpr std::array<double, 8> node_xi{-1, 1, 1, -1, 0, 1, 0, -1};
  constexpr std::array<double, 8> node_eta{-1, -1, 1, 1, -1, 0, 1, 0};
  QuadShape shape;
  for (int node = 0; node < 8; ++node) {
    const double a = node_xi[node];
    const double b = node_eta[node];
    const double along_xi = a == 0 ? 1 - xi * xi : (1 + a * xi) / 2;
    const double along_eta = b == 0 ? 1 - eta * eta : (1 + b * eta) / 2;
    const double corner = node < 4 ? a * xi + b * eta - 1 : 1;
    const double product = node < 4 ? along_xi * along_eta : 0;
    shape.value[node] = along_xi * along_eta * corner;
    shape.by_xi[node] = (a == 0 ? -2 * xi : a / 2) * along_eta * corner + a * product;
    shape.by_eta[node] = (b == 0 ? -2 * eta : b / 2) * along_xi * corner + b * product;
  }
  return shape;
}

constexpr double gauss_place = std::numbers::inv_sqrt3;
constexpr std::array<QuadShape, 4> gauss_shapes{
    quad_shape(-gauss_place, -gauss_place), quad_shape(gauss_place, -gauss_place), quad_shape(gauss_place, gauss_place),
    quad_shape(-gauss_place, gauss_place)};

}  // namespace sheetlab::fem
