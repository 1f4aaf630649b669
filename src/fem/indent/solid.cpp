#include "fem/indent/solid.hpp"

#include <algorithm>

namespace sheetlab::fem {

Solid::Solid(QuadMesh mesh, const std::vector<Layer>& layers)
    : mesh_(std::move(mesh)),
      constants_((mesh_.elements() + batch_size - 1) / batch_size),
      accepted_(constants_.size()),
      trial_(constants_.size()),
      responses_(constants_.size()),
      force_n_(Eigen::VectorXd::Zero(mesh_.unknowns())) {
  const int slots = static_cast<int>(constants_.size()) * batch_size;
  for (int slot = 0; slot < slots; ++slot) {
    nodes_.push_back(mesh_.nodes_of(std::min(slot, mesh_.elements() - 1)));
  }
  for (const Layer& layer : layers) {
    const int first_piece = table_.add(layer.metal.flow);
    for (int slot = mesh_.element(0, layer.first_row); slot < slots; ++slot) {
      BatchConstants& constants = constants_[slot / batch_size];
      constants.shear_mpa[slot % batch_size] = layer.metal.elasticity.shear_mpa();
      constants.bulk_mpa[slot % batch_size] = layer.metal.elasticity.bulk_mpa();
      constants.first_piece[slot % batch_size] = first_piece;
    }
  }
  const Eigen::VectorXd position_mm = Eigen::VectorXd::Map(mesh_.position_mm().data(), mesh_.unknowns());
  for (std::size_t batch = 0; batch < constants_.size(); ++batch) {
    start_batch(gather(batch, position_mm), constants_[batch], accepted_[batch]);
  }
}

BatchVector Solid::gather(std::size_t batch, const Eigen::VectorXd& by_unknown) const {
  BatchVector gathered;
  for (int lane = 0; lane < batch_size; ++lane) {
    const auto& nodes = nodes_[batch * batch_size + lane];
    for (int corner = 0; corner < 8; ++corner) {
      gathered[2 * corner][lane] = by_unknown[2 * nodes[corner]];
      gathered[2 * corner + 1][lane] = by_unknown[2 * nodes[corner] + 1];
    }
  }
  return gathered;
}

bool Solid::evaluate(const Eigen::VectorXd& displacement_mm) {
  for (std::size_t batch = 0; batch < constants_.size(); ++batch) {
    if (!evaluate_batch(gather(batch, displacement_mm), constants_[batch], table_, accepted_[batch], trial_[batch],
                        responses_[batch])) {
      return false;
    }
  }
  force_n_.setZero();
  for (int element = 0; element < mesh_.elements(); ++element) {
    const BatchVector& force = responses_[element / batch_size].force_n;
    for (int corner = 0; corner < 8; ++corner) {
      force_n_[2 * nodes_[element][corner]] += force[2 * corner][element % batch_size];
      force_n_[2 * nodes_[element][corner] + 1] += force[2 * corner + 1][element % batch_size];
    }
  }
  return force_n_.allFinite();
}

double Solid::plastic_strain(int element) const {
  double sum = 0.0;
  for (const Lanes& point : accepted_[element / batch_size].plastic_strain) {
    sum += point[element % batch_size];
  }
  return sum / 4.0;
}

}  // namespace sheetlab::fem
