#include "fem/indent/dense_kernels.hpp"

#include <algorithm>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fem/indent/dense_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sheetlab::fem::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<double, 8> d;
constexpr int width = static_cast<int>(hn::MaxLanes(d));
constexpr int block = 4;  ///< Columns updated together.

constexpr int aligned(int row) { return row / width * width; }

/// For `Vectors` vectors of rows: target columns -= source columns * factors, with factors[source][target].
template <int Vectors>
HWY_INLINE void update_tile(const double* source, int sources, const double* factors, double* target, int stride) {
  hn::Vec<decltype(d)> sum[block][Vectors];
#pragma GCC unroll 12
  for (int k = 0; k < block * Vectors; ++k) {
    sum[k / Vectors][k % Vectors] = hn::Load(d, target + k / Vectors * stride + k % Vectors * width);
  }
  for (int p = 0; p < sources; ++p, source += stride, factors += block) {
#pragma GCC unroll 12
    for (int k = 0; k < block * Vectors; ++k) {
      auto& entry = sum[k / Vectors][k % Vectors];
      entry = hn::NegMulAdd(hn::Load(d, source + k % Vectors * width), hn::Set(d, factors[k / Vectors]), entry);
    }
  }
#pragma GCC unroll 12
  for (int k = 0; k < block * Vectors; ++k) {
    hn::Store(sum[k / Vectors][k % Vectors], d, target + k / Vectors * stride + k % Vectors * width);
  }
}

HWY_INLINE void update_block(DenseMatrix& matrix, int first_source, int sources, const double* factors, int target,
                             int row) {
  const int stride = matrix.stride();
  const double* from = matrix.column(first_source);
  double* to = matrix.column(target);
  for (; row + 3 * width <= stride; row += 3 * width) {
    update_tile<3>(from + row, sources, factors, to + row, stride);
  }
  if (row + 2 * width == stride) {
    update_tile<2>(from + row, sources, factors, to + row, stride);
  } else if (row < stride) {
    update_tile<1>(from + row, sources, factors, to + row, stride);
  }
}

HWY_INLINE void subtract_multiple(const double* source, double factor, double* target, int first, int end) {
  for (int row = first; row < end; row += width) {
    hn::Store(hn::NegMulAdd(hn::Load(d, source + row), hn::Set(d, factor), hn::Load(d, target + row)), d, target + row);
  }
}

void clear(DenseMatrix& matrix) {
  const int stride = matrix.stride();
  for (int j = 0; j < stride; j += block) {
    double* column = matrix.column(j);
    for (int row = aligned(j); row < stride; row += width) {
#pragma GCC unroll 4
      for (int c = 0; c < block; ++c) {
        hn::Store(hn::Zero(d), d, column + c * stride + row);
      }
    }
  }
}

void add(const DenseMatrix& part, std::span<const RowRun> runs, DenseMatrix& whole) {
  const int part_stride = part.stride();
  const int whole_stride = whole.stride();
  for (std::size_t a = 0; a < runs.size(); ++a) {
    for (std::size_t b = a; b < runs.size(); ++b) {
      for (int row = 0; row < runs[b].count; row += width) {
        const auto inside = hn::FirstN(d, runs[b].count - row);
        const double* from = part.column(runs[a].from) + runs[b].from + row;
        double* to = whole.column(runs[a].to) + runs[b].to + row;
        // On the diagonal this also adds a few entries above it, which nothing reads.
        const int columns = a == b ? std::min(runs[a].count, row + width) : runs[a].count;
        for (int j = 0; j < columns; ++j, from += part_stride, to += whole_stride) {
          hn::StoreU(hn::LoadU(d, to) + hn::IfThenElseZero(inside, hn::LoadU(d, from)), d, to);
        }
      }
    }
  }
}

// Left-looking L D L^T. A finished column keeps L D, and 1 / D on the diagonal.
void eliminate(DenseMatrix& matrix, int count) {
  thread_local std::vector<double> scratch;
  scratch.resize(std::max<std::size_t>(scratch.size(), block * count));
  double* factors = scratch.data();
  const hn::CappedTag<double, block> across;
  for (int j = 0; j < matrix.size(); j += block) {
    const int done = std::min(j, count);
    for (int p = 0; p < done; ++p) {
      const double* column = matrix.column(p);
      for (std::size_t c = 0; c < block; c += hn::Lanes(across)) {
        hn::StoreU(hn::Load(across, column + j + c) * hn::Set(across, column[p]), across, factors + block * p + c);
      }
    }
    update_block(matrix, 0, done, factors, j, aligned(j));
    for (int p = j; p < std::min(j + block, count); ++p) {
      const double inverse = 1.0 / matrix(p, p);
      for (int c = p + 1; c < j + block; ++c) {
        subtract_multiple(matrix.column(p), matrix(c, p) * inverse, matrix.column(c), aligned(j), matrix.stride());
      }
      matrix(p, p) = inverse;
    }
  }
}

void substitute(const DenseMatrix& matrix, int count, double* solution) {
  const int size = matrix.size();
  const int stride = matrix.stride();
  for (int p = count - 1; p >= 0; --p) {
    const double* column = matrix.column(p);
    const int boundary = aligned(p + width);
    auto sum = hn::Zero(d);
    for (int row = boundary; row < stride; row += width) {
      sum = hn::MulAdd(hn::Load(d, column + row), hn::LoadU(d, solution + row), sum);
    }
    double rest = column[size] - hn::GetLane(hn::SumOfLanes(d, sum));
    for (int row = boundary - 1; row > p; --row) {
      rest -= column[row] * solution[row];
    }
    solution[p] = rest * column[p];
  }
}

// Gauss-Jordan by blocks of columns: each block becomes a transformation that is then applied to all later columns.
// That is half as much arithmetic again as L U, but all of it runs in whole tiles.
void solve(DenseMatrix& matrix) {
  const int size = matrix.size();
  const int stride = matrix.stride();
  std::vector<double> inverses(size);
  for (int j = 0; j < size; j += block) {
    const int end = std::min(j + block, size);
    for (int p = j; p < end; ++p) {
      double* pivot = matrix.column(p);
      const double inverse = 1.0 / pivot[p];
      pivot[p] = 0.0;
      inverses[p] = inverse;
      for (int row = 0; row < stride; row += width) {
        hn::Store(hn::Load(d, pivot + row) * hn::Set(d, inverse), d, pivot + row);
      }
      for (int c = j; c < j + block; ++c) {
        if (c != p) {
          subtract_multiple(pivot, matrix(p, c), matrix.column(c), 0, stride);
        }
      }
    }
    for (int c = j + block; c <= size; c += block) {
      double factors[block * block];
      for (int k = 0; k < block * block; ++k) {
        factors[k] = matrix(j + k / block, c + k % block);
      }
      update_block(matrix, j, block, factors, c, 0);
    }
  }
  for (int row = 0; row < size; ++row) {
    matrix(row, size) *= inverses[row];
  }
}

}  // namespace sheetlab::fem::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::fem {

HWY_EXPORT(clear);
HWY_EXPORT(add);
HWY_EXPORT(eliminate);
HWY_EXPORT(substitute);
HWY_EXPORT(solve);

void DenseMatrix::set_zero() { std::fill_n(values_.get(), stride_ * (stride_ + 1), 0.0); }

void DenseMatrix::copy_from(const DenseMatrix& same_size) {
  std::copy_n(same_size.column(0), stride_ * stride_, column(0));
}

void clear_lower(DenseMatrix& matrix) { HWY_DYNAMIC_DISPATCH(clear)(matrix); }

void add_lower(const DenseMatrix& part, std::span<const RowRun> runs, DenseMatrix& whole) {
  HWY_DYNAMIC_DISPATCH(add)(part, runs, whole);
}

void eliminate_leading(DenseMatrix& matrix, int count) { HWY_DYNAMIC_DISPATCH(eliminate)(matrix, count); }

void substitute_back(const DenseMatrix& matrix, int count, double* solution) {
  HWY_DYNAMIC_DISPATCH(substitute)(matrix, count, solution);
}

void solve_general(DenseMatrix& matrix) { HWY_DYNAMIC_DISPATCH(solve)(matrix); }

}  // namespace sheetlab::fem
#endif
