#pragma once

#include <array>
#include <functional>
#include <vector>

namespace sheetlab::fem {

/// Shape functions of a three-node edge at -1 <= xi <= 1: one end, the middle, the other end.
[[nodiscard]] constexpr std::array<double, 3> edge_shape(double xi) {
  return {0.5 * xi * (xi - 1.0), 1.0 - xi * xi, 0.5 * xi * (xi + 1.0)};
}

/// A structured axisymmetric block of eight-node quadrilaterals. Column 0 touches the axis and row 0 is on top.
/// Nodes lie on a grid of (2 columns + 1) x (2 rows + 1) places, without the elements' centres.
/// Node n has the unknowns 2 n (radial) and 2 n + 1 (axial, upwards).
class QuadMesh {
 public:
  /// Gives (r, z) for a place along `across` and one along `down`.
  using Placement = std::function<std::array<double, 2>(double, double)>;

  /// `across` and `down` are the places of the element borders.
  QuadMesh(const std::vector<double>& across, const std::vector<double>& down, const Placement& place);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int elements() const { return columns_ * rows_; }
  [[nodiscard]] int unknowns() const { return static_cast<int>(position_mm_.size()); }

  /// The top row's nodes come first: node(i, 0) is i.
  [[nodiscard]] int node(int i, int j) const {
    return j / 2 * (3 * columns_ + 2) + (j % 2 == 0 ? i : 2 * columns_ + 1 + i / 2);
  }
  [[nodiscard]] int element(int column, int row) const { return row * columns_ + column; }
  /// The corners anticlockwise from the lower left, then the middles of the sides that follow each.
  [[nodiscard]] std::array<int, 8> nodes_of(int element) const;

  /// By unknown.
  [[nodiscard]] const std::vector<double>& position_mm() const { return position_mm_; }
  /// By unknown: the axis is held radially, and the base axially.
  [[nodiscard]] std::vector<bool> supports() const;

 private:
  int columns_;
  int rows_;
  std::vector<double> position_mm_;
};

/// Continues `borders` to `end` with elements that start at `size` and grow by `growth`, itself raised to the power
/// `acceleration` from one to the next. They are scaled to fit.
void grade_to(std::vector<double>& borders, double end, double size, double growth, double acceleration);

}  // namespace sheetlab::fem
