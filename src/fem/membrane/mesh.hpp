#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace sheetlab::fem::membrane {

/// A flat sheet as a structured grid of quadrilaterals. x runs fastest. An element has the number of its first node,
/// so the numbers of the last column and the last row stay unused.
struct Mesh {
  struct Node {
    double x_mm = 0.0;
    double y_mm = 0.0;
    std::array<bool, 3> held{};  ///< Along x, y and z. A held node stays, or moves as it is driven.
  };

  std::size_t columns = 0;  ///< Of nodes.
  std::vector<Node> nodes;
  std::vector<double> thickness_mm;  ///< By element; 0 leaves it out.

  [[nodiscard]] std::size_t rows() const { return nodes.size() / columns; }
  [[nodiscard]] bool has_element(std::size_t element) const { return thickness_mm[element] > 0.0; }
  /// Anticlockwise.
  [[nodiscard]] std::array<std::size_t, 4> corners(std::size_t element) const {
    return {element, element + 1, element + columns + 1, element + columns};
  }
};

/// A free sheet with nodes at every pair of the given coordinates.
[[nodiscard]] Mesh grid_mesh(const std::vector<double>& x_mm, const std::vector<double>& y_mm, double thickness_mm);

/// A waisted Nakajima blank, long in y, centred on the punch and held along the lock bead.
struct Blank {
  double width_mm = 100.0;  ///< Of the shaft. From the bead's diameter on, the blank is a full disc.
  double thickness_mm = 1.0;
  double element_mm = 0.7;  ///< In the middle; elements grow outwards from there.

  static constexpr double shaft_length_mm = 40.0;
  static constexpr double fillet_radius_mm = 30.0;
  static constexpr double bead_radius_mm = 70.0;
  static constexpr double fine_reach_mm = 19.0;  ///< How far from each axis the elements have `element_mm`.
};

[[nodiscard]] Mesh blank_mesh(const Blank& blank);

}  // namespace sheetlab::fem::membrane
