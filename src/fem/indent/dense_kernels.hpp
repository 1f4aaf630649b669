#pragma once

#include <hwy/aligned_allocator.h>

#include <span>

/// Elimination on matrices of 30 to 200 rows, a size at which LAPACK spends most of its time on set-up.
/// None of it pivots: stiffness matrices need not.
namespace sheetlab::fem {

/// A square column-major matrix with one more row and column, padded so that vector loops need no remainders.
class DenseMatrix {
 public:
  DenseMatrix() : DenseMatrix(0) {}
  explicit DenseMatrix(int size)
      : size_(size), stride_((size + 8) / 8 * 8), values_(hwy::AllocateAligned<double>(stride_ * (stride_ + 1))) {
    set_zero();
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] double* column(int j) { return values_.get() + j * stride_; }
  [[nodiscard]] const double* column(int j) const { return values_.get() + j * stride_; }
  [[nodiscard]] double& operator()(int i, int j) { return column(j)[i]; }
  [[nodiscard]] double operator()(int i, int j) const { return column(j)[i]; }
  void set_zero();
  void copy_from(const DenseMatrix& same_size);

 private:
  int size_;
  int stride_;
  hwy::AlignedFreeUniquePtr<double[]> values_;
};

/// Consecutive rows of one matrix that are consecutive in another.
struct RowRun {
  int from = 0;
  int to = 0;
  int count = 0;
};

/// These four work on a symmetric system: its lower triangle, with the right-hand side as the extra row.
void clear_lower(DenseMatrix& matrix);
/// Adds the rows and columns of `part` that `runs` name, in rising order, to `whole`.
void add_lower(const DenseMatrix& part, std::span<const RowRun> runs, DenseMatrix& whole);
/// Eliminates the first `count` unknowns, which leaves the system of the others in place.
void eliminate_leading(DenseMatrix& matrix, int count);
/// Given the others in `solution` (of stride() entries, zero past size()), finds the first `count` unknowns.
void substitute_back(const DenseMatrix& matrix, int count, double* solution);

/// Solves a general system whose right-hand side is the extra column, and leaves the solution there.
void solve_general(DenseMatrix& matrix);

}  // namespace sheetlab::fem
