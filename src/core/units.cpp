#include "core/units.hpp"

#include <algorithm>
#include <array>

#include "core/strings.hpp"

namespace sheetlab {
namespace {

enum class Dimension { length, area, force, time, stress, ratio };

struct Unit {
  std::string_view name;
  std::string_view other_names;  ///< Separated by spaces.
  Dimension dimension;
  double si;
};

using enum Dimension;
// No indenter reaches meganewtons and no metal is as soft as millipascals, so letter case decides nothing.
constexpr std::array known_units{
    Unit{"nm", "nanometer nanometre", length, 1e-9},
    Unit{"um", "µm μm micron microns micrometer micrometre mikrometer", length, 1e-6},
    Unit{"mm", "millimeter millimetre", length, 1e-3},
    Unit{"m", "meter metre", length, 1.0},
    Unit{"in", "inch", length, 0.0254},
    Unit{"mm2", "mm² mm^2", area, 1e-6},
    Unit{"uN", "µn μn", force, 1e-6},
    Unit{"mN", "", force, 1e-3},
    Unit{"N", "newton", force, 1.0},
    Unit{"kN", "", force, 1e3},
    Unit{"gf", "", force, 9.80665e-3},
    Unit{"kgf", "kp", force, 9.80665},
    Unit{"lbf", "", force, 4.4482216152605},
    Unit{"ms", "", time, 1e-3},
    Unit{"s", "sec secs seconds", time, 1.0},
    Unit{"min", "", time, 60.0},
    Unit{"Pa", "", stress, 1.0},
    Unit{"kPa", "", stress, 1e3},
    Unit{"MPa", "n/mm2 n/mm² n/mm^2", stress, 1e6},
    Unit{"GPa", "kn/mm2 kn/mm²", stress, 1e9},
    Unit{"psi", "", stress, 6894.757293},
    Unit{"ksi", "", stress, 6894757.293},
    Unit{"1", "- mm/mm m/m in/in", ratio, 1.0},
    Unit{"%", "percent pct", ratio, 0.01},
};

const Unit* find_unit(std::string_view text) {
  const std::string name = lower_case(trim(text));
  const auto* found = std::ranges::find_if(known_units, [&](const Unit& unit) {
    return name == lower_case(unit.name) || is_one_of(name, unit.other_names);
  });
  return found == known_units.end() ? nullptr : found;
}

}  // namespace

std::optional<double> unit_factor(std::string_view from, std::string_view to) {
  const Unit* source = find_unit(from);
  const Unit* target = find_unit(to);
  if (source == nullptr || target == nullptr || source->dimension != target->dimension) {
    return std::nullopt;
  }
  return source->si / target->si;
}

bool is_unit(std::string_view text) { return find_unit(text) != nullptr; }

std::string units_like(std::string_view unit) {
  std::string list;
  for (const Unit& other : known_units) {
    if (unit_factor(other.name, unit)) {
      list.append(list.empty() ? "" : ", ").append(other.name);
    }
  }
  return list;
}

}  // namespace sheetlab
