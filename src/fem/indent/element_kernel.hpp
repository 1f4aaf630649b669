#pragma once

#include <array>

#include "material/flow_table.hpp"

/// The eight-node axisymmetric element with 2 x 2 Gauss points, which does not lock in plastic flow.
/// Elements come in batches, one to a vector lane. All forces and volumes are per radian.
namespace sheetlab::fem {

constexpr int batch_size = 8;
constexpr int element_unknowns = 16;

struct alignas(64) Lanes : std::array<double, batch_size> {};

struct BatchState {
  /// The elastic left Cauchy-Green tensor, pulled back to the element's own coordinates: rr, zz, rz, hoop.
  std::array<std::array<Lanes, 4>, 4> metric;
  std::array<Lanes, 4> plastic_strain;
};

struct BatchConstants {
  Lanes shear_mpa;
  Lanes bulk_mpa;
  Lanes first_piece;
  std::array<Lanes, 4> volume_mm3;
  /// r, and r and z by the element's own coordinates, before any motion. Adding only the displacement's share to these
  /// keeps round-off out of the strain of very flat elements.
  std::array<std::array<Lanes, 5>, 4> rest_shape;
};

using BatchVector = std::array<Lanes, element_unknowns>;

struct BatchResponse {
  BatchVector force_n;
  std::array<Lanes, element_unknowns*(element_unknowns + 1) / 2> stiffness;  ///< The lower triangle, row by row.
};

/// Sets the volumes and the stress-free state for the given shape.
void start_batch(const BatchVector& position_mm, BatchConstants& constants, BatchState& state);

/// Returns false if an element is turned inside out.
bool evaluate_batch(const BatchVector& displacement_mm, const BatchConstants& constants,
                    const material::FlowTable& table, const BatchState& before, BatchState& after,
                    BatchResponse& response);

}  // namespace sheetlab::fem
