#include "fem/membrane/mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace sheetlab::fem::membrane {
namespace {

constexpr double growth = 1.25;
constexpr double largest_element_mm = 4.5;

/// Node coordinates from -reach to reach: even in the middle, then growing.
std::vector<double> graded_axis(double reach_mm, double element_mm) {
  std::vector<double> half{0.0};
  for (double size = element_mm; half.back() + size / 2.0 < reach_mm;) {
    half.push_back(half.back() + size);
    size = half.back() < Blank::fine_reach_mm ? size : std::min(size * growth, largest_element_mm);
  }
  // The misfit goes to the coarse part, if there is one.
  const double pivot = reach_mm > 1.5 * Blank::fine_reach_mm ? Blank::fine_reach_mm : 0.0;
  const double stretch = (reach_mm - pivot) / (half.back() - pivot);
  std::vector<double> axis;
  for (const double place : half) {
    axis.push_back(place > pivot ? pivot + (place - pivot) * stretch : place);
    if (place > 0.0) {
      axis.insert(axis.begin(), -axis.back());
    }
  }
  return axis;
}

/// How much wider than the shaft each side is. The fillet runs out at 45 degrees, which keeps elements in shape.
double shoulder_mm(double y_mm) {
  constexpr double radius = Blank::fillet_radius_mm;
  const double past_shaft = std::max(0.0, std::abs(y_mm) - Blank::shaft_length_mm / 2.0);
  const double on_fillet = std::min(past_shaft, radius / std::numbers::sqrt2);
  return radius - std::sqrt(radius * radius - on_fillet * on_fillet) + past_shaft - on_fillet;
}

}  // namespace

Mesh grid_mesh(const std::vector<double>& x_mm, const std::vector<double>& y_mm, double thickness_mm) {
  Mesh mesh{.columns = x_mm.size()};
  for (const double y : y_mm) {
    for (const double x : x_mm) {
      mesh.nodes.push_back({.x_mm = x, .y_mm = y});
      mesh.thickness_mm.push_back(x == x_mm.back() || y == y_mm.back() ? 0.0 : thickness_mm);
    }
  }
  return mesh;
}

Mesh blank_mesh(const Blank& blank) {
  constexpr double bead = Blank::bead_radius_mm;
  const double half_width = std::min(blank.width_mm / 2.0, bead);
  Mesh mesh =
      grid_mesh(graded_axis(half_width, blank.element_mm), graded_axis(bead, blank.element_mm), blank.thickness_mm);
  for (Mesh::Node& node : mesh.nodes) {
    const double share = node.x_mm / half_width;
    node.x_mm += share * std::min(shoulder_mm(node.y_mm), bead - half_width);
    // Nodes just inside the bead move onto it too, so that no sliver is left.
    if (const double radius = std::hypot(node.x_mm, node.y_mm); radius > bead - 1.0) {
      node = {.x_mm = node.x_mm * bead / radius, .y_mm = node.y_mm * bead / radius, .held = {true, true, true}};
    }
  }
  for (std::size_t element = 0; element < mesh.nodes.size(); ++element) {
    if (mesh.has_element(element) &&
        std::ranges::all_of(mesh.corners(element), [&](std::size_t node) { return mesh.nodes[node].held[2]; })) {
      mesh.thickness_mm[element] = 0.0;
    }
  }
  return mesh;
}

}  // namespace sheetlab::fem::membrane
