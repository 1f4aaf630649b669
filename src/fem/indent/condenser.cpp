#include "fem/indent/condenser.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace sheetlab::fem {
namespace {

constexpr int most_leaf_elements = 6;

std::array<int, element_unknowns> unknowns_of(const QuadMesh& mesh, int element) {
  std::array<int, element_unknowns> unknowns{};
  const auto nodes = mesh.nodes_of(element);
  for (int i = 0; i < element_unknowns; ++i) {
    unknowns[i] = 2 * nodes[i / 2] + i % 2;
  }
  return unknowns;
}

template <class Region>
std::vector<int> elements_in(const Region& region, const QuadMesh& mesh) {
  std::vector<int> elements;
  for (int row = region.top; row < region.bottom; ++row) {
    for (int column = region.left; column < region.right; ++column) {
      elements.push_back(mesh.element(column, row));
    }
  }
  return elements;
}

}  // namespace

Condenser::Condenser(const QuadMesh& mesh, const std::vector<bool>& held, const std::vector<int>& kept)
    : unknowns_(mesh.unknowns()), kept_count_(static_cast<int>(kept.size())) {
  dissect({0, mesh.columns(), 0, mesh.rows()});

  // An unknown goes in the first front that holds all its elements.
  std::vector<int> uses(unknowns_);
  for (int element = 0; element < mesh.elements(); ++element) {
    for (const int unknown : unknowns_of(mesh, element)) {
      ++uses[unknown];
    }
  }
  constexpr int unranked = -1;
  std::vector<int> rank(unknowns_, unranked);
  for (int i = 0; i < kept_count_; ++i) {
    rank[kept[i]] = unknowns_ + i;
  }
  int next_rank = 0;
  std::vector<int> uses_inside(unknowns_);
  for (Front& front : fronts_) {
    for (const int element : elements_in(front.region, mesh)) {
      for (const int unknown : unknowns_of(mesh, element)) {
        if (!held[unknown] && (rank[unknown] == unranked || rank[unknown] >= unknowns_) &&
            uses_inside[unknown]++ == 0) {
          front.unknowns.push_back(unknown);
        }
      }
    }
    std::ranges::sort(front.unknowns);
    for (const int unknown : front.unknowns) {
      if (std::exchange(uses_inside[unknown], 0) == uses[unknown] && rank[unknown] == unranked) {
        rank[unknown] = next_rank++;
        ++front.eliminated;
      }
    }
  }

  std::vector<int> place(unknowns_, -1);
  for (Front& front : fronts_) {
    std::ranges::sort(front.unknowns, {}, [&](int unknown) { return rank[unknown]; });
    front.matrix = DenseMatrix(static_cast<int>(front.unknowns.size()));
    for (int i = 0; i < front.matrix.size(); ++i) {
      place[front.unknowns[i]] = i;
    }
    if (front.parts.empty()) {
      plan_leaf(front, mesh, place);
    } else {
      plan_merge(front, place);
    }
  }
}

int Condenser::dissect(Region region) {
  Front front{.region = region};
  const int columns = region.right - region.left;
  const int rows = region.bottom - region.top;
  if (columns * rows > most_leaf_elements) {
    Region first = region;
    Region second = region;
    if (columns >= rows) {
      first.right = second.left = region.left + columns / 2;
    } else {
      first.bottom = second.top = region.top + rows / 2;
    }
    front.parts.push_back({.front = dissect(first)});
    front.parts.push_back({.front = dissect(second)});
  }
  fronts_.push_back(std::move(front));
  return static_cast<int>(fronts_.size()) - 1;
}

void Condenser::plan_leaf(Front& front, const QuadMesh& mesh, const std::vector<int>& place) const {
  constexpr int per_batch = sizeof(BatchResponse) / sizeof(double);
  constexpr int stiffness_start = offsetof(BatchResponse, stiffness) / sizeof(double);
  for (const int element : elements_in(front.region, mesh)) {
    const auto unknowns = unknowns_of(mesh, element);
    int from = element / batch_size * per_batch + stiffness_start + element % batch_size;
    for (int i = 0; i < element_unknowns; ++i) {
      for (int j = 0; j <= i; ++j, from += batch_size) {
        const auto [column, row] = std::minmax(place[unknowns[i]], place[unknowns[j]]);
        if (column >= 0) {
          front.entries.push_back({from, column * front.matrix.stride() + row});
        }
      }
    }
  }
}

void Condenser::plan_merge(Front& front, const std::vector<int>& place) const {
  for (Part& part : front.parts) {
    const Front& source = fronts_[part.front];
    for (int from = source.eliminated; from <= source.matrix.size(); ++from) {
      const int to = from < source.matrix.size() ? place[source.unknowns[from]] : front.matrix.size();
      if (part.runs.empty() || part.runs.back().to + part.runs.back().count != to) {
        part.runs.push_back({.from = from, .to = to});
      }
      ++part.runs.back().count;
    }
  }
}

void Condenser::condense(const Solid& solid) {
  const auto* responses = reinterpret_cast<const double*>(solid.responses().data());
  for (Front& front : fronts_) {
    DenseMatrix& matrix = front.matrix;
    clear_lower(matrix);
    double* values = matrix.column(0);
    for (const Entry& entry : front.entries) {
      values[entry.to] += responses[entry.from];
    }
    for (const Part& part : front.parts) {
      add_lower(fronts_[part.front].matrix, part.runs, matrix);
    }
    const int loaded = &front == &fronts_.back() ? matrix.size() : front.eliminated;
    for (int i = 0; i < loaded; ++i) {
      matrix(matrix.size(), i) -= solid.force_n()[front.unknowns[i]];
    }
    eliminate_leading(matrix, front.eliminated);
  }
}

double Condenser::operations() const {
  double count = 0.0;
  for (const Front& front : fronts_) {
    count += (std::pow(front.matrix.size(), 3) - std::pow(front.matrix.size() - front.eliminated, 3)) / 3.0;
  }
  return count;
}

Eigen::VectorXd Condenser::expand(const Eigen::Ref<const Eigen::VectorXd>& kept_change) const {
  Eigen::VectorXd change = Eigen::VectorXd::Zero(unknowns_);
  const Front& root = fronts_.back();
  for (int i = 0; i < kept_count_; ++i) {
    change[root.unknowns[root.eliminated + i]] = kept_change[i];
  }
  std::vector<double> local;
  for (auto front = fronts_.rbegin(); front != fronts_.rend(); ++front) {
    local.assign(front->matrix.stride(), 0.0);
    for (int i = front->eliminated; i < front->matrix.size(); ++i) {
      local[i] = change[front->unknowns[i]];
    }
    substitute_back(front->matrix, front->eliminated, local.data());
    for (int i = 0; i < front->eliminated; ++i) {
      change[front->unknowns[i]] = local[i];
    }
  }
  return change;
}

}  // namespace sheetlab::fem
