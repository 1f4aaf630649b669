#include <fmt/core.h>

#include <array>

#include "report/cards/card_text.hpp"

namespace sheetlab::report {
namespace {

void add_function(CardText& card, int id, const char* title, const std::vector<double>& x, const std::vector<double>& y,
                  double scale) {
  card.line(fmt::format("/FUNCT/{}\n{}", id, title));
  for (std::size_t i = 0; i < x.size(); ++i) {
    card.line(fields(20, x[i], scale * y[i]));
  }
}

/// The one flow curve, scaled for each of five rates, which is as many as a line holds.
void add_law_36(CardText& card, const CardMaterial& material) {
  const std::vector rates_per_s = material.rate ? std::vector{0.0, 1.0, 10.0, 100.0, 1000.0} : std::vector{0.0};
  card.line(fmt::format("/MAT/LAW36/{}\n{}", material.id, identifier(material.name)));
  card.line("#" + fields(19, "rho"));
  card.line(fields(20, card.density(material)));
  card.line("#" + fields(20, "E", "nu", "eps_p_max", "eps_t", "eps_m").substr(1));
  card.line(fields(20, card.stress(material.elasticity.modulus_mpa), material.elasticity.poisson, 0, 0, 0));
  card.line("#" + fields(10, "N_funct", "F_smooth").substr(1) + fields(20, "C_hard", "F_cut", "eps_f", "VP"));
  card.line(fields(10, rates_per_s.size(), 0) + fields(20, 0, 0, 0, material.rate ? 1 : 0));
  card.line("#" + fields(9, "fct_IDp") + fields(20, "Fscale") + fields(10, "fct_IDE") + fields(20, "E_inf", "C_E"));
  card.line(fields(10, 0) + fields(20, 0) + fields(10, 0) + fields(20, 0, 0));
  std::array<std::string, 3> lines;
  for (const double per_s : rates_per_s) {
    lines[0] += fields(10, material.flow_curve_id);
    lines[1] +=
        fields(20, material.rate ? 1.0 + std::pow(per_s / material.rate->c_per_s, 1.0 / material.rate->p) : 1.0);
    lines[2] += fields(20, card.rate(per_s));
  }
  card.comment("curve ids, their scale factors, their strain rates");
  card.line(fmt::format("{}\n{}\n{}", lines[0], lines[1], lines[2]));
}

}  // namespace

Card radioss_card(const std::vector<CardMaterial>& materials, const CardOptions& options) {
  CardText card("#", options.units);
  for (const CardMaterial& material : materials) {
    card.introduce(material);
    if (material.r_values) {
      card.warn("LAW36 is isotropic, so the r-values are left out");
    }
    add_law_36(card, material);
    if (material.limits) {
      card.line(fmt::format("/FAIL/FLD/{}", material.id));
      card.line("#" + fields(10, "fct_ID", "Ifail_sh", "I_marg", "fct_IDadv").substr(1) + fields(20, "Rani", "Dadv") +
                fields(10, "Istrain", "Ixfem"));
      card.line(fields(10, material.limit_curve_id, 4, 0, 0) + fields(20, 0, 0) + fields(10, 0, 0));
    }
    add_function(card, material.flow_curve_id, "flow curve", material.flow.plastic_strain,
                 material.flow.flow_stress_mpa, options.units.per_mpa);
    if (material.limits) {
      add_function(card, material.limit_curve_id, "forming limit curve", material.limits->minor, material.limits->major,
                   1.0);
    }
  }
  return std::move(card).finish();
}

}  // namespace sheetlab::report
