#include "fem/indent/model_builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/series.hpp"

namespace sheetlab::fem {
namespace {

constexpr int fine_elements = 14;  ///< Across the contact.

std::vector<double> refined(const std::vector<double>& borders, int refinement) {
  std::vector<double> all{borders.front()};
  for (std::size_t i = 1; i < borders.size(); ++i) {
    const auto parts = linspace(borders[i - 1], borders[i], refinement + 1);
    all.insert(all.end(), parts.begin() + 1, parts.end());
  }
  return all;
}

}  // namespace

Guess guess_at(const IndentJob& job, double radius_mm) {
  const double contact_mpa = 1.0 / (1.0 / job.metal.elasticity.contact_mpa() + 1.0 / job.tip.elasticity.contact_mpa());
  const double slope = std::sin(job.tip.slope_rad(radius_mm));
  const double elastic_mpa = 4.0 / (3.0 * std::numbers::pi) * contact_mpa * slope;
  const double plastic_mpa = 2.85 * job.metal.flow.stress_mpa(0.17 * slope);
  const double pressure_mpa = 1.0 / std::pow(std::pow(elastic_mpa, -1.3) + std::pow(plastic_mpa, -1.3), 1.0 / 1.3);
  const double elastic_share = pressure_mpa / elastic_mpa;
  return {std::numbers::pi * radius_mm * radius_mm * pressure_mpa,
          job.tip.height_mm(radius_mm) * std::lerp(0.8, 2.0, elastic_share)};
}

double estimate_contact_radius_mm(const IndentJob& job) {
  double low_mm = 1e-6 * job.tip.radius_mm;
  double high_mm = job.tip.is_ball() ? 0.9 * job.tip.radius_mm : 100.0 * job.tip.radius_mm;
  for (int i = 0; i < 50; ++i) {
    const double middle_mm = std::sqrt(low_mm * high_mm);
    const Guess guess = guess_at(job, middle_mm);
    (guess.force_n < job.force_n || guess.depth_mm < job.depth_mm ? low_mm : high_mm) = middle_mm;
  }
  return high_mm;
}

Stepper build_model(const IndentJob& job, double contact_mm) {
  const double size_mm = std::min(contact_mm, widest_contact_share * job.radius_mm) / fine_elements;
  std::vector<double> across = linspace(0.0, fine_elements * size_mm, fine_elements + 1);
  grade_to(across, job.radius_mm, 1.25 * size_mm, 1.5, 1.2);
  const int columns = static_cast<int>(across.size()) - 1;
  std::vector<double> down{0.0};
  std::vector<Layer> layers;
  if (job.coating) {
    down.push_back(job.coating->thickness_mm);
    layers.push_back({.metal = job.coating->metal});
  }
  layers.push_back({.first_row = job.coating ? job.refinement : 0, .metal = job.metal});
  grade_to(down, down.back() + job.thickness_mm, 0.8 * size_mm, 1.5, 1.1);
  QuadMesh mesh(refined(across, job.refinement), refined(down, job.refinement), [](double r_mm, double depth_mm) {
    return std::array{r_mm, -depth_mm};
  });
  Contact contact(mesh, std::min(fine_elements + 1, columns) * job.refinement, job.tip,
                  TipStiffness(job.tip, 1.15 * contact_mm, job.refinement), job.friction,
                  job.metal.elasticity.modulus_mpa);
  return {Solid(std::move(mesh), layers), std::move(contact)};
}

}  // namespace sheetlab::fem
