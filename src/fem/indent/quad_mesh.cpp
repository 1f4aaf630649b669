#include "fem/indent/quad_mesh.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::fem {

QuadMesh::QuadMesh(const std::vector<double>& across, const std::vector<double>& down, const Placement& place)
    : columns_(static_cast<int>(across.size()) - 1), rows_(static_cast<int>(down.size()) - 1) {
  const auto at = [](const std::vector<double>& borders, int i) {
    return 0.5 * (borders[i / 2] + borders[(i + 1) / 2]);
  };
  for (int j = 0; j <= 2 * rows_; ++j) {
    for (int i = 0; i <= 2 * columns_; i += 1 + j % 2) {
      const auto [r, z] = place(at(across, i), at(down, j));
      position_mm_.push_back(r);
      position_mm_.push_back(z);
    }
  }
}

std::array<int, 8> QuadMesh::nodes_of(int element) const {
  const int i = 2 * (element % columns_);
  const int j = 2 * (element / columns_);
  return {node(i, j + 2),     node(i + 2, j + 2), node(i + 2, j), node(i, j),
          node(i + 1, j + 2), node(i + 2, j + 1), node(i + 1, j), node(i, j + 1)};
}

std::vector<bool> QuadMesh::supports() const {
  std::vector<bool> held(unknowns());
  for (int j = 0; j <= 2 * rows_; ++j) {
    held[2 * node(0, j)] = true;
  }
  for (int i = 0; i <= 2 * columns_; ++i) {
    held[2 * node(i, 2 * rows_) + 1] = true;
  }
  return held;
}

void grade_to(std::vector<double>& borders, double end, double size, double growth, double acceleration) {
  constexpr double steepest_growth = 2.6;
  const double start = borders.back();
  const std::size_t first = borders.size();
  do {
    borders.push_back(borders.back() + size);
    size *= growth;
    growth = std::min(std::pow(growth, acceleration), steepest_growth);
  } while (borders.back() + 0.5 * size < end);
  // The fit stretches the large elements most, so the fine ones hardly depend on where the body ends.
  const double reach = borders.back() - start;
  const double ratio = (end - start) / reach;
  for (std::size_t i = first; i < borders.size(); ++i) {
    const double length = borders[i] - start;
    borders[i] = start + length * std::pow(ratio, length / reach);
  }
}

}  // namespace sheetlab::fem
