#include <fmt/core.h>

#include "core/errors.hpp"
#include "report/cards/card_text.hpp"

namespace sheetlab::report {
namespace {

/// LS-DYNA resamples a material's curve at so many even steps. Its default of 100 would blunt the knee.
constexpr int resampled_points = 1001;

template <class... Titles>
void titles(CardText& card, const Titles&... all) {
  card.line("$" + fields(10, all...).substr(1));
}

void add_curve(CardText& card, int id, const char* title, const std::vector<double>& x, const std::vector<double>& y,
               double scale) {
  card.line("*DEFINE_CURVE");
  card.comment(title);
  titles(card, "LCID", "SIDR", "SFA", "SFO", "OFFA", "OFFO", "DATTYP", "LCINT");
  card.line(fields(10, id, 0, 1.0, 1.0, 0.0, 0.0, 0, resampled_points));
  for (std::size_t i = 0; i < x.size(); ++i) {
    card.line(fields(20, x[i], scale * y[i]));
  }
}

std::string elastic_fields(const CardText& card, const CardMaterial& material) {
  return fields(10, material.id, card.density(material), card.stress(material.elasticity.modulus_mpa),
                material.elasticity.poisson);
}

std::string rate_fields(const CardText& card, const CardMaterial& material) {
  const RateLaw rate = material.rate.value_or(RateLaw{});
  return fields(10, card.rate(rate.c_per_s), rate.p);
}

void add_mat_24(CardText& card, const CardMaterial& material) {
  if (material.r_values) {
    card.warn("MAT_024 is isotropic, so the r-values are left out; --mat 36 takes them");
  }
  if (material.limits) {
    card.warn("MAT_024 does not use the forming limit curve, which is there for post-processing; --mat 36 or 37 does");
  }
  card.line("*MAT_PIECEWISE_LINEAR_PLASTICITY");
  titles(card, "MID", "RO", "E", "PR", "SIGY");
  card.line(elastic_fields(card, material) + fields(10, card.stress(material.flow.flow_stress_mpa.front())));
  titles(card, "C", "P", "LCSS", "LCSR", "VP");
  card.line(rate_fields(card, material) + fields(10, material.flow_curve_id, 0, material.rate ? 1.0 : 0.0));
  card.line(fields(10, 0.0));
  card.line(fields(10, 0.0));
}

void add_mat_36(CardText& card, const CardMaterial& material) {
  const auto [r0, r45, r90] = material.r_values.value_or(material::RValues{});
  if (!material.r_values) {
    card.warn("no r-values are given, so they are all 1");
  }
  card.comment("The rolling direction is the global x axis (A1, A2, A3).");
  card.line(material.limits ? "*MAT_3-PARAMETER_BARLAT_NLP" : "*MAT_3-PARAMETER_BARLAT");
  titles(card, "MID", "RO", "E", "PR", "HR", "P1", "P2", "ITER");
  card.line(elastic_fields(card, material) + fields(10, 3.0, 0.0, 0.0, 0.0));
  titles(card, "M", "R00", "R45", "R90", "LCID");
  card.line(fields(10, static_cast<double>(material.barlat_exponent), r0, r45, r90, material.flow_curve_id));
  titles(card, "AOPT", "C", "P", "VLCID", "", "PB", "NLP");
  card.line(fields(10, 2.0) + rate_fields(card, material) +
            fields(10, 0, "", 0.0, material.limits ? material.limit_curve_id : 0));
  titles(card, "", "", "", "A1", "A2", "A3");
  card.line(fields(10, "", "", "", 1.0, 0.0, 0.0));
  titles(card, "V1", "V2", "V3", "D1", "D2", "D3", "BETA");
  card.line(fields(10, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0));
}

void add_mat_37(CardText& card, const CardMaterial& material) {
  if (material.rate) {
    throw InputError({.problem = "MAT_037 takes no rate constants", .cure = "use --mat 24 or --mat 36"});
  }
  const auto [r0, r45, r90] = material.r_values.value_or(material::RValues{});
  card.line(material.limits ? "*MAT_TRANSVERSELY_ANISOTROPIC_ELASTIC_PLASTIC_NLP_FAILURE"
                            : "*MAT_TRANSVERSELY_ANISOTROPIC_ELASTIC_PLASTIC");
  titles(card, "MID", "RO", "E", "PR", "SIGY", "ETAN", "R", "HLCID");
  card.line(elastic_fields(card, material) + fields(10, card.stress(material.flow.flow_stress_mpa.front()), 0.0,
                                                    (r0 + 2.0 * r45 + r90) / 4.0, material.flow_curve_id));
  if (material.limits) {
    titles(card, "IDSCALE", "EA", "COE", "ICFLD");
    card.line(fields(10, 0, 0.0, 0.0, material.limit_curve_id));
  }
}

int model_of(const CardMaterial& material, int chosen) {
  if (chosen != 0 && chosen != 24 && chosen != 36 && chosen != 37) {
    throw InputError({.problem = fmt::format("there is no --mat {}", chosen), .cure = "take 24, 36 or 37"});
  }
  const int simplest = material.r_values || (material.limits && material.rate) ? 36 : material.limits ? 37 : 24;
  return chosen != 0 ? chosen : simplest;
}

}  // namespace

Card lsdyna_card(const std::vector<CardMaterial>& materials, const CardOptions& options) {
  CardText card("$", options.units);
  card.line("*KEYWORD");
  for (const CardMaterial& material : materials) {
    card.introduce(material);
    const int model = model_of(material, options.lsdyna_model);
    if (model != 24) {
      card.comment("This material model is for shells.");
    }
    (model == 24 ? add_mat_24 : model == 36 ? add_mat_36 : add_mat_37)(card, material);
    add_curve(card, material.flow_curve_id, "true plastic strain, true stress", material.flow.plastic_strain,
              material.flow.flow_stress_mpa, options.units.per_mpa);
    if (material.limits) {
      add_curve(card, material.limit_curve_id, "minor true strain, major true strain", material.limits->minor,
                material.limits->major, 1.0);
    }
  }
  card.line("*END");
  return std::move(card).finish();
}

}  // namespace sheetlab::report
