#pragma once

#include <cmath>
#include <variant>
#include <vector>

/// Hardening laws: true stress over true plastic strain.
namespace sheetlab::material {

/// Voce (1948) with a linear term.
struct Voce {
  double sigma0_mpa = 0.0;
  double r0_mpa = 0.0;
  double r_inf_mpa = 0.0;
  double b = 0.0;

  [[nodiscard]] double stress_mpa(double strain) const {
    return sigma0_mpa + r0_mpa * strain + r_inf_mpa * (1.0 - std::exp(-b * strain));
  }
};

/// Swift (1952): k (e0 + e)^n.
struct Swift {
  double k_mpa = 0.0;
  double e0 = 0.0;
  double n = 0.0;

  [[nodiscard]] double stress_mpa(double strain) const { return k_mpa * std::pow(e0 + strain, n); }
};

/// Hockett and Sherby (1975): the gap to saturation decays as exp(-m e^n).
struct HockettSherby {
  double sigma0_mpa = 0.0;
  double saturation_mpa = 0.0;
  double m = 0.0;
  double n = 0.0;

  [[nodiscard]] double stress_mpa(double strain) const {
    return saturation_mpa - (saturation_mpa - sigma0_mpa) * std::exp(-m * std::pow(strain, n));
  }
};

/// Linear between rows, constant beyond the last. The strains start at 0 and rise strictly.
struct Tabulated {
  std::vector<double> plastic_strain;
  std::vector<double> flow_stress_mpa;

  [[nodiscard]] double stress_mpa(double strain) const;
};

/// Any hardening law.
class FlowCurve {
 public:
  using Law = std::variant<Voce, Swift, HockettSherby, Tabulated>;

  template <class OneLaw>
  requires std::is_constructible_v<Law, OneLaw>
  // NOLINTNEXTLINE(google-explicit-constructor): a law is a flow curve.
  FlowCurve(OneLaw law) : law_(std::move(law)) {}

  [[nodiscard]] double stress_mpa(double plastic_strain) const {
    return std::visit([&](const auto& law) { return law.stress_mpa(plastic_strain); }, law_);
  }
  [[nodiscard]] const Law& law() const { return law_; }

  /// Throws InputError unless the stress is finite and positive at every strain a solver may reach.
  void validate() const;

 private:
  Law law_;
};

struct Elasticity {
  double modulus_mpa = 210e3;
  double poisson = 0.3;

  [[nodiscard]] double shear_mpa() const { return modulus_mpa / (2.0 * (1.0 + poisson)); }
  [[nodiscard]] double bulk_mpa() const { return modulus_mpa / (3.0 * (1.0 - 2.0 * poisson)); }
  /// The plane-strain modulus of contact mechanics.
  [[nodiscard]] double contact_mpa() const { return modulus_mpa / (1.0 - poisson * poisson); }
};

struct Metal {
  Elasticity elasticity;
  FlowCurve flow;
};

}  // namespace sheetlab::material
