#include "fem/membrane/nakajima.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/option_range.hpp"
#include "core/random.hpp"

namespace sheetlab::fem::membrane {
namespace {

constexpr double side_distance_mm = 5.0;
constexpr double travel_between_checks_mm = 0.025;

/// A sum of random waves is a Gaussian field that does not depend on the mesh.
void roughen(Mesh& mesh, const NakajimaTest& test, Random random) {
  constexpr int wave_count = 200;
  struct Wave {
    double along_x, along_y, phase;
  };
  std::vector<Wave> waves(wave_count);
  const double spread_per_mm = std::numbers::sqrt2 / test.imperfection_length_mm;
  for (Wave& wave : waves) {
    wave = {random.normal(0.0, spread_per_mm), random.normal(0.0, spread_per_mm),
            random.uniform(0.0, 2.0 * std::numbers::pi)};
  }
  for (std::size_t element = 0; element < mesh.nodes.size(); ++element) {
    if (!mesh.has_element(element)) {
      continue;
    }
    const Mesh::Node& first = mesh.nodes[element];
    const Mesh::Node& opposite = mesh.nodes[mesh.corners(element)[2]];
    const double width = opposite.x_mm - first.x_mm;
    const double height = opposite.y_mm - first.y_mm;
    double sum = 0.0;
    for (const Wave& wave : waves) {
      // An element takes the mean over its area, so a coarse one does not become a weak spot.
      const double averaged =
          std::exp(-(std::pow(wave.along_x * width, 2) + std::pow(wave.along_y * height, 2)) / 24.0);
      sum += averaged * std::cos(wave.along_x * (first.x_mm + width / 2.0) +
                                 wave.along_y * (first.y_mm + height / 2.0) + wave.phase);
    }
    mesh.thickness_mm[element] *= 1.0 + test.imperfection * sum * std::sqrt(2.0 / wave_count);
  }
}

/// How far the most strained element over the punch is ahead of the sheet to both sides of it; NaN after a blow-up.
double strain_excess(const Membrane& sheet, double element_mm) {
  const Mesh& mesh = sheet.mesh();
  std::size_t peak = 0;
  double peak_strain = -1.0;
  for (std::size_t element = 0; element < mesh.nodes.size(); ++element) {
    const Mesh::Node& node = mesh.nodes[element];
    if (mesh.has_element(element) && !(sheet.plastic_strain(element) <= peak_strain) &&
        std::hypot(node.x_mm, node.y_mm) < Tools::die_radius_mm) {
      peak = element;
      peak_strain = sheet.plastic_strain(element);
    }
  }
  const auto columns = static_cast<long>(mesh.columns);
  const auto strain_beside = [&](long right, long up) {
    const long column = std::clamp(static_cast<long>(peak) % columns + right, 0L, columns - 2);
    const long row = std::clamp(static_cast<long>(peak) / columns + up, 0L, static_cast<long>(mesh.rows()) - 2);
    return sheet.plastic_strain(static_cast<std::size_t>(row * columns + column));
  };
  const long reach = std::lround(side_distance_mm / element_mm);
  return peak_strain - std::min(strain_beside(reach, 0) + strain_beside(-reach, 0),
                                strain_beside(0, reach) + strain_beside(0, -reach)) /
                           2.0;
}

std::vector<Point> positions(const Membrane& sheet) {
  std::vector<Point> all(sheet.mesh().nodes.size());
  for (std::size_t node = 0; node < all.size(); ++node) {
    all[node] = sheet.position_mm(node);
  }
  return all;
}

}  // namespace

void NakajimaTest::validate() const {
  require_range("the width in mm", blank.width_mm, 20.0, 300.0);
  require_range("the thickness in mm", blank.thickness_mm, 0.1, 4.0);
  require_range("the element size in mm", blank.element_mm, 0.3, 2.5);
  require_range("the friction coefficient", friction, 0.0, 0.3);
  require_range("the imperfection", imperfection, 0.0, 0.05);
  require_range("the imperfection's length in mm", imperfection_length_mm, 0.5, 20.0);
  require_range("the strain excess at the crack", crack_excess, 0.01, 1.5);
  require_range("the punch speed in mm/s", punch_speed_mm_per_s, 0.1, 10.0);
  require_range("the punch travel a frame in mm", punch_speed_mm_per_s / frames_per_s, 0.015, 1.0);
  require_range("the punch travel in mm", most_travel_mm, 1.0, 58.0);
  require_range("the inertia", inertia, 1e-5, 1e-2);
}

NakajimaRun run_nakajima(const NakajimaTest& test, const SheetMaterial& sheet, std::uint64_t seed) {
  test.validate();
  sheet.flow_curve.validate();
  require_range("the rate sensitivity", sheet.rate_sensitivity, 0.0, 0.05);
  require_range("the modulus in GPa", sheet.elasticity.modulus_mpa / 1e3, 20.0, 450.0);
  require_range("the flow stress at 20 % strain in MPa", sheet.flow_curve.stress_mpa(0.2), 30.0, 3000.0);
  NakajimaRun run{.mesh = blank_mesh(test.blank)};
  roughen(run.mesh, test, Random(seed));

  const double frame_mm = test.punch_speed_mm_per_s / test.frames_per_s;
  const double checks_per_frame = std::ceil(frame_mm / travel_between_checks_mm);
  const double steps_per_check =
      std::ceil(frame_mm / checks_per_frame / static_travel_mm(sheet, test.blank.element_mm, test.inertia));
  const double step_mm = frame_mm / (checks_per_frame * steps_per_check);
  Membrane membrane(run.mesh, sheet, step_mm / test.punch_speed_mm_per_s,
                    Tools{.travel_per_step_mm = step_mm, .friction = test.friction});
  run.frames.push_back(positions(membrane));
  while (static_cast<double>(run.frames.size()) * frame_mm <= test.most_travel_mm + 1e-9) {
    for (int check = 0; check < checks_per_frame; ++check) {
      membrane.advance(std::lround(steps_per_check));
      if (const double excess = strain_excess(membrane, test.blank.element_mm); !(excess < test.crack_excess)) {
        run.end = std::isfinite(excess) ? NakajimaRun::End::cracked : NakajimaRun::End::diverged;
        return run;
      }
    }
    run.frames.push_back(positions(membrane));
  }
  return run;
}

}  // namespace sheetlab::fem::membrane
