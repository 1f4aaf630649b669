#include "indentation/render/height_map.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "indentation/render/radial_surface.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {
namespace {

constexpr double turn = 2.0 * std::numbers::pi;

/// A few plane waves whose sum has the standard deviation 1.
class Waviness {
 public:
  Waviness(double wavelength_um, Random& random) {
    for (Wave& wave : waves_) {
      const double direction = random.uniform(0.0, turn);
      const double per_um = turn / (wavelength_um * random.log_uniform(0.5, 2.0));
      wave = {per_um * std::cos(direction), per_um * std::sin(direction), random.uniform(0.0, turn)};
    }
  }

  [[nodiscard]] double at(double x_um, double y_um) const {
    double sum = 0.0;
    for (const Wave& wave : waves_) {
      sum += std::sin(static_cast<float>(wave.x_per_um * x_um + wave.y_per_um * y_um + wave.phase));
    }
    return sum * std::sqrt(2.0 / static_cast<double>(waves_.size()));
  }

 private:
  struct Wave {
    double x_per_um, y_per_um, phase;
  };
  std::array<Wave, 4> waves_{};
};

}  // namespace

measurement::HeightMap render_height_map(const measurement::Profile& profile, Random& random, const ScanStyle& style) {
  const double radius_um = wall_radius_um(profile);
  const double pitch_um = style.pitch_um > 0.0 ? style.pitch_um : 8.0 * radius_um / style.columns;
  const RadialSurface surface(profile, pitch_um / 8, pitch_um * (style.columns + style.rows));
  const Waviness waviness(radius_um, random);
  const double centre_x_um = pitch_um * style.columns * random.uniform(0.44, 0.56);
  const double centre_y_um = pitch_um * style.rows * random.uniform(0.44, 0.56);
  const double tilt_x = random.uniform(-style.most_tilt, style.most_tilt);
  const double tilt_y = random.uniform(-style.most_tilt, style.most_tilt);
  const double rolling_direction = random.uniform(0.0, turn);
  measurement::HeightMap map{.source = profile.source,
                             .columns = style.columns,
                             .rows = style.rows,
                             .pitch_x_um = pitch_um,
                             .pitch_y_um = pitch_um,
                             .level_um = random.uniform(-20.0, 20.0)};
  for (int row = 0; row < map.rows; ++row) {
    for (int column = 0; column < map.columns; ++column) {
      const double x_um = column * pitch_um - centre_x_um;
      const double y_um = row * pitch_um - centre_y_um;
      const double r_um = std::sqrt(x_um * x_um + y_um * y_um);
      double z_um = surface.height_um(r_um);
      if (z_um > 0.0 && style.anisotropy != 0.0) {
        z_um *= 1.0 + style.anisotropy * std::cos(4.0 * std::atan2(y_um, x_um) + rolling_direction);
      }
      z_um += tilt_x * x_um + tilt_y * y_um + style.waviness_um * waviness.at(x_um, y_um) +
              random.normal(0.0, style.noise_um);
      if (random.uniform() < style.spike_share) {
        z_um += random.normal(0.0, 0.5 * std::abs(profile.height_um.front()));
      }
      const bool is_lost = surface.slope(r_um) > 0.45 && random.uniform() < style.hole_share;
      map.height_um.push_back(is_lost ? NAN : static_cast<float>(z_um));
    }
  }
  return map;
}

}  // namespace sheetlab::indentation
