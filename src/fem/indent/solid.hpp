#pragma once

#include <Eigen/Core>
#include <vector>

#include "fem/indent/element_kernel.hpp"
#include "fem/indent/quad_mesh.hpp"

namespace sheetlab::fem {

/// The rows from `first_row` down, until the next layer starts.
struct Layer {
  int first_row = 0;
  material::Metal metal;
};

/// A meshed elastic-plastic body: its internal forces and tangent for any displacement from the accepted state.
class Solid {
 public:
  Solid(QuadMesh mesh, const std::vector<Layer>& layers);

  /// Returns false if an element is turned inside out.
  [[nodiscard]] bool evaluate(const Eigen::VectorXd& displacement_mm);
  /// Makes the state of the last evaluation the start of the next step.
  void accept() { std::swap(accepted_, trial_); }

  [[nodiscard]] const QuadMesh& mesh() const { return mesh_; }
  /// Per radian, reactions included.
  [[nodiscard]] const Eigen::VectorXd& force_n() const { return force_n_; }
  /// Element e is lane e % batch_size of batch e / batch_size.
  [[nodiscard]] const std::vector<BatchResponse>& responses() const { return responses_; }
  /// The accepted state's mean over the element.
  [[nodiscard]] double plastic_strain(int element) const;

 private:
  [[nodiscard]] BatchVector gather(std::size_t batch, const Eigen::VectorXd& by_unknown) const;

  QuadMesh mesh_;
  material::FlowTable table_;
  std::vector<std::array<int, 8>> nodes_;  ///< The last element repeats to fill its batch.
  std::vector<BatchConstants> constants_;
  std::vector<BatchState> accepted_;
  std::vector<BatchState> trial_;
  std::vector<BatchResponse> responses_;
  Eigen::VectorXd force_n_;
};

}  // namespace sheetlab::fem
