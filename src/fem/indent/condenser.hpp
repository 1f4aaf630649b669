#pragma once

#include <Eigen/Core>
#include <vector>

#include "fem/indent/dense_kernels.hpp"
#include "fem/indent/solid.hpp"

namespace sheetlab::fem {

/// Reduces a solid's linearised equilibrium to a few unknowns on its surface. It halves the structured mesh again and
/// again (nested dissection, George 1973) and eliminates each cut in a small dense matrix.
class Condenser {
 public:
  /// `kept` are the unknowns that remain, in the order they are to have. Those that are `held` never move.
  Condenser(const QuadMesh& mesh, const std::vector<bool>& held, const std::vector<int>& kept);

  /// The result is valid until the next call: to first order, the kept unknowns' outer forces are
  /// force + stiffness * change, when all other unknowns are in equilibrium.
  void condense(const Solid& solid);
  [[nodiscard]] double stiffness(int i, int j) const {
    const Front& root = fronts_.back();
    return root.matrix(root.eliminated + std::max(i, j), root.eliminated + std::min(i, j));
  }
  [[nodiscard]] double force_n(int i) const { return -stiffness(kept_count_, i); }

  /// The change of all unknowns that goes with a change of the kept ones.
  [[nodiscard]] Eigen::VectorXd expand(const Eigen::Ref<const Eigen::VectorXd>& kept_change) const;

  /// The multiplications and additions that one condensation cannot do without.
  [[nodiscard]] double operations() const;

 private:
  struct Region {
    int left, right, top, bottom;  ///< In elements; right and bottom are excluded.
  };
  struct Part {
    int front = 0;
    std::vector<RowRun> runs;
  };
  /// Where one number of an element goes: offsets into the solid's responses and into the front's matrix.
  struct Entry {
    int from = 0;
    int to = 0;
  };
  struct Front {
    Region region{};
    std::vector<int> unknowns;  ///< In the order of elimination.
    int eliminated = 0;
    std::vector<Part> parts;
    std::vector<Entry> entries;
    DenseMatrix matrix;
  };

  int dissect(Region region);
  void plan_leaf(Front& front, const QuadMesh& mesh, const std::vector<int>& place) const;
  void plan_merge(Front& front, const std::vector<int>& place) const;

  std::vector<Front> fronts_;  ///< Parts come before the whole.
  int unknowns_;
  int kept_count_;
};

}  // namespace sheetlab::fem
