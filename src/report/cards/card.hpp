#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material/hardening.hpp"
#include "material/yield_function.hpp"
#include "measurement/limit_curve.hpp"

/// Material cards for finite-element solvers.
namespace sheetlab::report {

/// The factors from our units to a solver's.
struct UnitSystem {
  std::string_view name;
  std::string_view stress_unit;
  double per_mpa = 1.0;
  double per_kg_per_m3 = 1.0;
  double per_rate_per_s = 1.0;
};

/// "mm-t-s", "mm-kg-ms" or "si". Throws InputError for another name.
[[nodiscard]] UnitSystem unit_system(const std::string& name);

/// Cowper and Symonds: the stress grows by the factor 1 + (rate / c)^(1 / p).
struct RateLaw {
  double c_per_s = 0.0;
  double p = 0.0;
};

struct CardMaterial {
  std::string name;  ///< Any text; it is made safe when it is written.
  std::vector<std::string> remarks;
  int id = 1;
  int flow_curve_id = 101;
  int limit_curve_id = 102;
  material::Elasticity elasticity;
  double density_kg_per_m3 = 0.0;
  material::Tabulated flow;
  std::optional<measurement::StrainPoints> limits;
  std::optional<material::RValues> r_values;
  int barlat_exponent = 6;
  std::optional<RateLaw> rate;
};

struct CardOptions {
  UnitSystem units;
  int lsdyna_model = 0;  ///< 24, 36 or 37; 0 takes the simplest that holds what the material has.
};

struct Card {
  std::string text;
  std::vector<std::string> warnings;  ///< What the solver's model could not take.
};

/// `solver` is "lsdyna", "abaqus", "calculix" or "radioss". Throws InputError if it cannot take what was asked for.
[[nodiscard]] Card write_card(const std::string& solver, const std::vector<CardMaterial>& materials,
                              const CardOptions& options);

/// The rows that keep the curve within 0.02 %, and at most 200 of them, as CalculiX resamples a longer table. The row
/// that is missed most is always taken next, so they crowd in the knee after yield.
[[nodiscard]] material::Tabulated card_table(const material::Tabulated& curve);

}  // namespace sheetlab::report
