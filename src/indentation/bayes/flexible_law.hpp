#pragma once

#include <array>

#include "core/random.hpp"
#include "material/hardening.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// Voce's law with the ways in which real metals leave it: towards a power law, by a yield plateau, and in smooth
/// bends.
struct FlexibleLaw {
  static constexpr int bend_count = 6;

  material::Voce voce;
  material::Swift swift;
  double swift_share = 0.0;
  double plateau_strain = 0.0;
  /// Relative changes of the stress at knots spaced evenly in log(strain + 0.002), from yield to a strain of 1.5.
  std::array<double, bend_count> bends{};

  [[nodiscard]] double bend(double strain) const;
  [[nodiscard]] double stress_mpa(double strain) const {
    strain = std::max(strain, plateau_strain);
    const double voce_mpa = voce.stress_mpa(strain);
    return (swift_share > 0.0 ? std::lerp(voce_mpa, swift.stress_mpa(strain), swift_share) : voce_mpa) *
           (1.0 + bend(strain));
  }

  /// For the solver. Where the bends would make the stress fall, it stays level.
  [[nodiscard]] material::Tabulated table() const;
};

/// The Swift law that hardens as much as `voce` from 0.2 to 10 % strain, and meets it at `strain`.
[[nodiscard]] material::Swift swift_twin(const material::Voce& voce, double e0, double strain);

/// Voce parameters for four shares from 0 to 1, which are even under the prior.
[[nodiscard]] material::Voce voce_at(const measurement::VocePrior& prior, const std::array<double, 4>& shares);
[[nodiscard]] material::Voce draw_voce(const measurement::VocePrior& prior, Random& random);

}  // namespace sheetlab::indentation
