#include "measurement/hardness.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>

#include "core/strings.hpp"

namespace sheetlab::measurement {
namespace {

constexpr double newton_per_kgf = 9.80665;

struct RockwellScale {
  std::string_view letters;
  double ball_mm;  ///< The diameter; 0 is the diamond cone.
  double force_kgf;
};
constexpr double sixteenth = 1.5875;
constexpr double eighth = 3.175;
constexpr std::array<RockwellScale, 15> rockwell_scales{{{"a", 0, 60},
                                                         {"b", sixteenth, 100},
                                                         {"c", 0, 150},
                                                         {"d", 0, 100},
                                                         {"e", eighth, 100},
                                                         {"f", sixteenth, 60},
                                                         {"g", sixteenth, 150},
                                                         {"h", eighth, 60},
                                                         {"k", eighth, 150},
                                                         {"15n", 0, 15},
                                                         {"30n", 0, 30},
                                                         {"45n", 0, 45},
                                                         {"15t", sixteenth, 15},
                                                         {"30t", sixteenth, 30},
                                                         {"45t", sixteenth, 45}}};

Range ball_radius_mm(double diameter_mm) { return {diameter_mm / 2.0 - 0.002, diameter_mm / 2.0 + 0.002}; }

std::optional<HardnessScale> rockwell(std::string_view letters) {
  const auto* found = std::ranges::find_if(rockwell_scales, [&](const RockwellScale& scale) {
    return letters == scale.letters || (scale.ball_mm > 0.0 && letters == std::string(scale.letters) + "w");
  });
  if (found == rockwell_scales.end()) {
    return std::nullopt;
  }
  const bool is_cone = found->ball_mm == 0.0;
  const bool is_superficial = found->force_kgf < 50.0;
  return HardnessScale{.shape = is_cone ? TipShape::rockwell : TipShape::sphere,
                       .tip_radius_mm = is_cone ? Range{0.19, 0.21} : ball_radius_mm(found->ball_mm),
                       .force_n = found->force_kgf * newton_per_kgf,
                       .minor_force_n = (is_superficial ? 3.0 : 10.0) * newton_per_kgf,
                       .full_scale = is_cone || is_superficial ? 100.0 : 130.0,
                       .step_um = is_superficial ? 1.0 : 2.0};
}

std::optional<HardnessScale> brinell(std::string_view numbers) {
  const char* end = numbers.data() + numbers.size();
  double ball_mm = 0.0;
  double force_kgf = 0.0;
  const char* slash = std::from_chars(numbers.data(), end, ball_mm).ptr;
  if (slash == end || *slash != '/' || std::from_chars(slash + 1, end, force_kgf).ptr != end ||
      !Range{1.0, 10.0}.holds(ball_mm) || !Range{1.0, 3000.0}.holds(force_kgf)) {
    return std::nullopt;
  }
  return HardnessScale{.tip_radius_mm = ball_radius_mm(ball_mm), .force_n = force_kgf * newton_per_kgf};
}

}  // namespace

double HardnessScale::length_um(double number) const {
  if (is_rockwell()) {
    return (full_scale - number) * step_um;
  }
  const double radius_mm = tip_radius_mm.middle();
  const double cap_mm = force_n / newton_per_kgf / number / (2.0 * std::numbers::pi * radius_mm);
  return cap_mm < radius_mm ? 2e3 * std::sqrt(cap_mm * (2.0 * radius_mm - cap_mm)) : 0.0;
}

std::optional<HardnessScale> hardness_scale(std::string_view name) {
  std::string plain = lower_case(name);
  std::erase(plain, ' ');
  std::ranges::replace(plain, ',', '.');
  std::optional<HardnessScale> scale;
  if (plain.starts_with("hr")) {
    scale = rockwell(plain.substr(2));
  } else if (plain.starts_with("hb")) {
    scale = brinell(plain.substr(plain.starts_with("hbw") ? 3 : 2));
  }
  if (scale) {
    scale->name = trim(name);
  }
  return scale;
}

}  // namespace sheetlab::measurement
