#include "report/cards/card.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "report/cards/card_text.hpp"

namespace sheetlab::report {

UnitSystem unit_system(const std::string& name) {
  constexpr std::array<UnitSystem, 3> systems{
      {{"mm-t-s", "MPa", 1.0, 1e-12, 1.0}, {"mm-kg-ms", "GPa", 1e-3, 1e-9, 1e-3}, {"si", "Pa", 1e6, 1.0, 1.0}}};
  const auto* found = std::ranges::find(systems, lower_case(name), &UnitSystem::name);
  if (found == systems.end()) {
    throw InputError({.problem = "the units '" + name + "' are unknown", .cure = "take mm-t-s, mm-kg-ms or si"});
  }
  return *found;
}

material::Tabulated card_table(const material::Tabulated& curve) {
  constexpr std::size_t most_rows = 200;
  constexpr double tolerance = 2e-4;
  const auto& [strains, stresses] = curve;
  std::set<std::size_t> rows{0, strains.size() - 1};
  while (rows.size() < most_rows) {
    std::pair<double, std::size_t> worst{tolerance, 0};
    for (auto from = rows.begin(), to = std::next(from); to != rows.end(); from = to++) {
      for (std::size_t i = *from + 1; i < *to; ++i) {
        const double share = (strains[i] - strains[*from]) / (strains[*to] - strains[*from]);
        worst = std::max(worst, {std::abs(std::lerp(stresses[*from], stresses[*to], share) / stresses[i] - 1.0), i});
      }
    }
    if (!rows.insert(worst.second).second) {
      break;
    }
  }
  material::Tabulated table;
  for (const std::size_t row : rows) {
    table.plastic_strain.push_back(strains[row]);
    table.flow_stress_mpa.push_back(stresses[row]);
  }
  // One point is no curve to a solver.
  if (rows.size() == 1) {
    table = {{0.0, 1.0}, {stresses.front(), stresses.front()}};
  }
  return table;
}

Card write_card(const std::string& solver, const std::vector<CardMaterial>& materials, const CardOptions& options) {
  const std::string name = lower_case(solver);
  if (is_one_of(name, "lsdyna ls-dyna")) {
    return lsdyna_card(materials, options);
  }
  if (!is_one_of(name, "abaqus calculix radioss")) {
    throw InputError(
        {.problem = "the solver '" + solver + "' is unknown", .cure = "take lsdyna, abaqus, calculix or radioss"});
  }
  if (options.lsdyna_model != 0) {
    throw InputError({.problem = "--mat chooses among LS-DYNA's models", .cure = "leave it out for this solver"});
  }
  return name == "radioss" ? radioss_card(materials, options) : abaqus_card(materials, options, name == "calculix");
}

}  // namespace sheetlab::report
