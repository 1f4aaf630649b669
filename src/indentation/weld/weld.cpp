#include "indentation/weld/weld.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "core/series.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/weld/membership.hpp"
#include "indentation/weld/weld_warnings.hpp"

namespace sheetlab::indentation::weld {
namespace {

/// An indent fixes the stress best at about this share of the greatest strain that it feels.
constexpr double best_known_share = 0.3;
constexpr double least_steel_modulus_mpa = 150e3;

double greatest_force_n(const Evidence& evidence, const measurement::Rig& rig) {
  double greatest_n = 0.0;
  const auto add = [&](double force_n) { greatest_n = std::max(greatest_n, force_n > 0.0 ? force_n : rig.force_n); };
  std::ranges::for_each(evidence.curves, [&](const auto& piece) { add(std::ranges::max(piece.curve.force_n)); });
  std::ranges::for_each(evidence.profiles, add, &ProfileEvidence::force_n);
  std::ranges::for_each(evidence.diameters, add, &DiameterEvidence::force_n);
  std::ranges::for_each(evidence.hardnesses, [&](const auto& piece) { add(piece.scale.force_n); });
  return greatest_n > 0.0 ? greatest_n : rig.force_n;
}

void set_sizes(const Evidence& evidence, measurement::Rig rig, Indent& indent) {
  rig.force_n = greatest_force_n(evidence, rig);
  rig.depth_um = 0.0;
  indent.diameter_mm = evidence.diameters.empty()
                           ? 2.0 * fem::estimate_contact_radius_mm(job_for(rig, indent.flow.curve))
                           : std::ranges::max(evidence.diameters, {}, &DiameterEvidence::diameter_um).diameter_um / 1e3;
  // The expanding cavity's plastic zone has the radius sqrt(3 F / (2 pi yield stress)).
  indent.plastic_zone_mm = 2.0 * std::sqrt(1.5 * rig.force_n / (std::numbers::pi * indent.flow.rp02_mpa.value));
}

Indent read_site(const Site& site, const measurement::Rig& rig, const Estimate& estimate) {
  Indent indent{.point = site.point, .source = site.source, .failure = site.failure};
  try {
    if (!indent.failure) {
      indent.flow = estimate(site.evidence).flow;
      // Only a zone's curve goes on into a prediction.
      indent.flow.draws_mpa = std::vector<std::vector<double>>();
      std::ranges::copy(site.warnings, std::back_inserter(indent.flow.warnings));
      set_sizes(site.evidence, rig, indent);
    }
  } catch (const Error& error) {
    indent.failure = Failure::of(error);
  }
  indent.role = indent.failure ? Indent::Role::skipped : Indent::Role::unzoned;
  return indent;
}

void require_most(const std::vector<Indent>& indents) {
  const auto skipped = std::ranges::count(indents, false, &Indent::is_read);
  if (2 * skipped <= std::ssize(indents)) {
    return;
  }
  const Failure first = std::ranges::find(indents, false, &Indent::is_read)->failure.value_or(Failure{});
  const Fault fault{.problem = fmt::format("{} of {} indents give no result", skipped, indents.size()),
                    .cure = "the first: " + first.message};
  if (first.is_bad_input) {
    throw InputError(fault);
  }
  throw Refusal(fault);
}

StrengthField set_strengths(Weld& weld) {
  std::vector<double> supported;
  for (const Indent& indent : weld.indents) {
    if (indent.is_read()) {
      supported.push_back(indent.flow.supported_strain);
    }
  }
  weld.strength_strain = std::max(std::round(100.0 * best_known_share * median(supported)), 1.0) / 100.0;
  StrengthField field;
  for (Indent& indent : weld.indents) {
    if (indent.is_read()) {
      indent.strength_mpa = indent.flow.curve.stress_mpa(weld.strength_strain);
      field.points.push_back(indent.point);
      field.strengths.push_back(std::log(indent.strength_mpa));
    }
  }
  return field;
}

// The evidence is pooled, not the results: errors that all indents share must not average away.
void pool_zones(const std::vector<Site>& sites, const Estimate& estimate, Weld& weld) {
  std::vector<std::string> failures(weld.zones.size());
  parallel_for(weld.zones.size(), [&](std::size_t zone) {
    Evidence pool{.is_one_zone = true};
    for (std::size_t i = 0; i < sites.size(); ++i) {
      if (weld.indents[i].zone == static_cast<int>(zone) && weld.indents[i].role == Indent::Role::pooled) {
        add_evidence(sites[i].evidence, pool);
      }
    }
    try {
      if (weld.zones[zone].pooled > 0) {
        weld.zones[zone].result = estimate(pool);
      }
    } catch (const Error& error) {
      failures[zone] = error.fault().warning();
    }
  });
  for (std::size_t zone = 0; zone < failures.size(); ++zone) {
    if (!failures[zone].empty()) {
      weld.warnings.push_back(fmt::format("{} has no pooled curve: {}", weld.zones[zone].name, failures[zone]));
    }
    if (const auto& pooled = weld.zones[zone].result) {
      for (const std::string& warning : pooled->flow.warnings) {
        weld.warnings.push_back(fmt::format("{}: {}", weld.zones[zone].name, warning));
      }
    }
  }
}

}  // namespace

void add_evidence(const Evidence& more, Evidence& evidence) {
  std::ranges::copy(more.curves, std::back_inserter(evidence.curves));
  std::ranges::copy(more.profiles, std::back_inserter(evidence.profiles));
  std::ranges::copy(more.diameters, std::back_inserter(evidence.diameters));
  std::ranges::copy(more.hardnesses, std::back_inserter(evidence.hardnesses));
}

std::string Indent::where() const {
  return point.y_mm == 0.0 ? fmt::format("x = {:g} mm", point.x_mm)
                           : fmt::format("x = {:g}, y = {:g} mm", point.x_mm, point.y_mm);
}

Weld read_weld(const std::vector<Site>& sites, const measurement::Rig& rig, const Estimate& estimate,
               std::optional<Point> centre) {
  Weld weld{.indents = std::vector<Indent>(sites.size())};
  Progress progress("reading indents", sites.size());
  parallel_for(sites.size(), [&](std::size_t i) {
    weld.indents[i] = read_site(sites[i], rig, estimate);
    progress.advance();
  });
  require_most(weld.indents);

  const StrengthField field = set_strengths(weld);
  if (std::ssize(field.points) >= fewest_zoned_indents) {
    weld.zoning = find_zones(field, {centre, rig.elasticity.modulus_mpa > least_steel_modulus_mpa});
  }
  weld.layout = weld.zoning ? weld.zoning->fit.steps.layout : layout_families(field.points).front().front();
  assign_zones(sites, weld);
  pool_zones(sites, estimate, weld);
  add_warnings(centre.has_value(), weld);
  return weld;
}

}  // namespace sheetlab::indentation::weld
