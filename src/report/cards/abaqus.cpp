#include <fmt/core.h>

#include <set>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "report/cards/card_text.hpp"

namespace sheetlab::report {
namespace {

std::string pair_line(double first, double second) { return real(first) + ", " + real(second); }

/// Hill's (1948) stress ratios for a flow curve along the rolling direction.
void add_potential(CardText& card, const material::RValues& r) {
  const double across = r.r90 * (1.0 + r.r0);
  card.comment(
      "Hill's 1948 ratios from the r-values. The section needs an orientation whose first axis is the rolling "
      "direction.");
  card.line("*POTENTIAL");
  card.line(fmt::format("1.0, {}, {}, 1.0, 1.0",
                        pair_line(std::sqrt(across / (r.r0 * (1.0 + r.r90))), std::sqrt(across / (r.r0 + r.r90))),
                        real(std::sqrt(3.0 * across / ((1.0 + 2.0 * r.r45) * (r.r0 + r.r90))))));
}

void add_abaqus_options(CardText& card, const CardMaterial& material) {
  if (material.r_values) {
    add_potential(card, *material.r_values);
  }
  if (material.rate) {
    card.line("*RATE DEPENDENT, TYPE=POWER LAW");
    card.line(pair_line(card.rate(material.rate->c_per_s), material.rate->p));
  }
  if (material.limits) {
    card.comment("Major, minor true strain. For plane-stress elements; it reports FLDCRT and deletes nothing.");
    card.line("*DAMAGE INITIATION, CRITERION=FLD");
    for (std::size_t i = 0; i < material.limits->minor.size(); ++i) {
      card.line(pair_line(material.limits->major[i], material.limits->minor[i]));
    }
  }
}

void tell_what_calculix_lacks(CardText& card, const CardMaterial& material) {
  if (material.rate) {
    throw InputError({.problem = "CalculiX takes no rate constants", .cure = "leave --rate out"});
  }
  if (material.r_values) {
    card.warn("CalculiX ignores Hill's anisotropy, so the r-values are left out");
  }
  if (material.limits) {
    card.warn("CalculiX takes no forming limit curve, so it is left out; use 'sheetlab check' on the strains");
  }
}

}  // namespace

Card abaqus_card(const std::vector<CardMaterial>& materials, const CardOptions& options, bool is_calculix) {
  CardText card("**", options.units);
  std::set<std::string> names;
  for (const CardMaterial& material : materials) {
    card.introduce(material);
    if (is_calculix) {
      tell_what_calculix_lacks(card, material);
    }
    // Only its name tells a material from another here, whatever the letter case.
    std::string name = identifier(material.name);
    while (!names.insert(lower_case(name)).second) {
      name += fmt::format("_{}", material.id);
    }
    card.line("*MATERIAL, NAME=" + name);
    card.line("*DENSITY\n" + real(card.density(material)));
    card.line("*ELASTIC\n" + pair_line(card.stress(material.elasticity.modulus_mpa), material.elasticity.poisson));
    card.line("*PLASTIC");
    for (std::size_t i = 0; i < material.flow.plastic_strain.size(); ++i) {
      card.line(pair_line(card.stress(material.flow.flow_stress_mpa[i]), material.flow.plastic_strain[i]));
    }
    if (!is_calculix) {
      add_abaqus_options(card, material);
    }
  }
  return std::move(card).finish();
}

}  // namespace sheetlab::report
