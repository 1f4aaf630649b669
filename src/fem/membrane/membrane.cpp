#include "fem/membrane/membrane.hpp"

#include <algorithm>
#include <cmath>

namespace sheetlab::fem::membrane {
namespace {

constexpr double typical_strain = 0.2;
constexpr double mass_margin = 1.15;
/// Of the flow stress. A fully integrated element under tension resists the hourglass mode with a sixth of it.
constexpr double hourglass_share = 1.0 / 6.0;
constexpr float tangents_per_root_strain = 1000.0F;
constexpr int tangent_count = 1800;
constexpr long steps_per_tangent = 32;
constexpr long steps_per_mass = 512;
constexpr std::size_t widest_vector = 16;

double stiffest_mpa(const material::Elasticity& elasticity) {
  return mass_margin * elasticity.modulus_mpa / (1.0 - elasticity.poisson);
}

NodeArrays zeroed_arrays(const Mesh& mesh) {
  NodeArrays a{.columns = mesh.columns,
               .count = mesh.nodes.size(),
               .margin = (mesh.columns / widest_vector + 2) * widest_vector};
  const NodeArrays::Scalar zeros(a.count + 2 * a.margin);
  for (auto* array :
       {&a.x_mm, &a.y_mm, &a.rising_by_x, &a.rising_by_y, &a.falling_by_x, &a.falling_by_y, &a.taper_x, &a.taper_y,
        &a.volume, &a.thickness, &a.plastic_strain, &a.plastic_step, &a.flow_intercept, &a.flow_slope}) {
    *array = zeros;
  }
  for (auto* array :
       {&a.displacement, &a.velocity, &a.mobility, &a.stress, &a.rising_force, &a.falling_force, &a.hourglass_force}) {
    array->fill(zeros);
  }
  return a;
}

}  // namespace

Membrane::Membrane(Mesh mesh, const SheetMaterial& sheet, double step_s, std::optional<Tools> tools)
    : mesh_(std::move(mesh)),
      elasticity_(sheet.elasticity),
      law_{.yield = sheet.yield,
           .plane_modulus_mpa = static_cast<float>(sheet.elasticity.contact_mpa()),
           .poisson = static_cast<float>(sheet.elasticity.poisson),
           .rate_sensitivity = static_cast<float>(sheet.rate_sensitivity),
           .reference_step = static_cast<float>(SheetMaterial::reference_rate_per_s * step_s),
           .hourglass_mpa = static_cast<float>(hourglass_share * sheet.flow_curve.stress_mpa(typical_strain))},
      tools_(tools),
      arrays_(zeroed_arrays(mesh_)) {
  for (int i = 0; i < tangent_count; ++i) {
    const double from = std::pow(i / tangents_per_root_strain, 2);
    const double to = std::pow((i + 1) / tangents_per_root_strain, 2);
    const double slope = (sheet.flow_curve.stress_mpa(to) - sheet.flow_curve.stress_mpa(from)) / (to - from);
    flow_tangents_.push_back(
        {static_cast<float>(sheet.flow_curve.stress_mpa(from) - slope * from), static_cast<float>(slope)});
  }
  for (std::size_t i = 0; i < arrays_.count; ++i) {
    arrays_.x_mm[arrays_.margin + i] = static_cast<float>(mesh_.nodes[i].x_mm);
    arrays_.y_mm[arrays_.margin + i] = static_cast<float>(mesh_.nodes[i].y_mm);
    if (mesh_.has_element(i)) {
      set_geometry(i);
    }
  }
}

void Membrane::set_geometry(std::size_t element) {
  const auto corners = mesh_.corners(element);
  const auto x = [&](int corner) { return mesh_.nodes[corners[corner]].x_mm; };
  const auto y = [&](int corner) { return mesh_.nodes[corners[corner]].y_mm; };
  const double twice_area = (x(2) - x(0)) * (y(3) - y(1)) - (x(3) - x(1)) * (y(2) - y(0));
  const std::size_t at = arrays_.margin + element;
  arrays_.rising_by_x[at] = static_cast<float>((y(3) - y(1)) / twice_area);
  arrays_.rising_by_y[at] = static_cast<float>((x(1) - x(3)) / twice_area);
  arrays_.falling_by_x[at] = static_cast<float>((y(0) - y(2)) / twice_area);
  arrays_.falling_by_y[at] = static_cast<float>((x(2) - x(0)) / twice_area);
  arrays_.taper_x[at] = static_cast<float>(x(0) - x(1) + x(2) - x(3));
  arrays_.taper_y[at] = static_cast<float>(y(0) - y(1) + y(2) - y(3));
  arrays_.thickness[at] = static_cast<float>(mesh_.thickness_mm[element]);
  arrays_.volume[at] = static_cast<float>(mesh_.thickness_mm[element] * twice_area / 2.0);
}

void Membrane::drive(std::size_t node, const Point& mm_per_step) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    arrays_.velocity[axis][arrays_.margin + node] = mm_per_step[axis];
  }
}

void Membrane::advance(long steps) {
  for (const long end = steps_ + steps; steps_ < end; ++steps_) {
    if (steps_ % steps_per_mass == 0) {
      update_masses();
    }
    if (steps_ % steps_per_tangent == 0) {
      update_flow_tangents();
    }
    take_step(arrays_, law_, tools_);
  }
}

void Membrane::update_flow_tangents() {
  for (std::size_t at = 0; at < arrays_.plastic_strain.size(); ++at) {
    // In this order a NaN gives the last row.
    const float place =
        std::min(tangent_count - 1.0F, std::sqrt(arrays_.plastic_strain[at]) * tangents_per_root_strain);
    const auto [intercept, slope] = flow_tangents_[static_cast<std::size_t>(place)];
    arrays_.flow_intercept[at] = intercept;
    arrays_.flow_slope[at] = slope;
  }
}

void Membrane::update_masses() {
  std::vector<double> masses(arrays_.count);
  for (std::size_t element = 0; element < arrays_.count; ++element) {
    if (!mesh_.has_element(element)) {
      continue;
    }
    const auto corners = mesh_.corners(element);
    const std::array places{position_mm(corners[0]), position_mm(corners[1]), position_mm(corners[2]),
                            position_mm(corners[3])};
    material::PlaneTensor<double> diagonals{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double rising = places[2][axis] - places[0][axis];
      const double falling = places[3][axis] - places[1][axis];
      diagonals = {diagonals.xx + rising * rising, diagonals.yy + falling * falling, diagonals.xy + rising * falling};
    }
    // The element's highest stiffness is at most modulus x volume x 2 / (least eigenvalue of its diagonals' metric),
    // and central differences need a quarter of that as the mass of each corner.
    const double half_gap = (diagonals.xx - diagonals.yy) / 2.0;
    const double least =
        (diagonals.xx + diagonals.yy) / 2.0 - std::sqrt(half_gap * half_gap + diagonals.xy * diagonals.xy);
    for (const std::size_t node : corners) {
      masses[node] += stiffest_mpa(elasticity_) * arrays_.volume[arrays_.margin + element] / (2.0 * least);
    }
  }
  for (std::size_t node = 0; node < arrays_.count; ++node) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool moves = masses[node] > 0.0 && !mesh_.nodes[node].held[axis];
      arrays_.mobility[axis][arrays_.margin + node] = moves ? static_cast<float>(1.0 / masses[node]) : 0.0F;
    }
  }
}

Point Membrane::position_mm(std::size_t node) const {
  const std::size_t at = arrays_.margin + node;
  return {arrays_.x_mm[at] + arrays_.displacement[0][at], arrays_.y_mm[at] + arrays_.displacement[1][at],
          arrays_.displacement[2][at]};
}

double Membrane::plastic_strain(std::size_t element) const { return arrays_.plastic_strain[arrays_.margin + element]; }

material::PlaneTensor<double> Membrane::stress_mpa(std::size_t element) const {
  const std::size_t at = arrays_.margin + element;
  return {arrays_.stress[0][at], arrays_.stress[1][at], arrays_.stress[2][at]};
}

double static_travel_mm(const SheetMaterial& sheet, double element_mm, double inertia) {
  return element_mm * std::sqrt(inertia * sheet.flow_curve.stress_mpa(typical_strain) / stiffest_mpa(sheet.elasticity));
}

}  // namespace sheetlab::fem::membrane
