#include "indentation/weld/weld_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/series.hpp"
#include "indentation/repeats.hpp"
#include "indentation/weld/partition.hpp"

namespace sheetlab::indentation::weld {
using Role = Indent::Role;
namespace {

constexpr double least_spacing_diameters = 3.0;
constexpr double greatest_scatter = 2.0 * usual_spot_scatter;
constexpr std::size_t most_listed = 10;

template <class... Values>
void warn(Weld& weld, fmt::format_string<Values...> text, Values&&... values) {
  weld.warnings.push_back(fmt::format(text, std::forward<Values>(values)...));
}

bool has_kind(const Weld& weld, ZoneKind kind) { return std::ranges::count(weld.zones, kind, &Zone::kind) > 0; }

bool has_found_zones(const Weld& weld) {
  return std::ranges::any_of(weld.zones, [](const Zone& zone) { return zone.kind != ZoneKind::given; });
}

void warn_of_reading(const Zoning& zoning, bool is_centre_given, Weld& weld) {
  using enum Naming::Reading;
  const std::vector<double>& levels = zoning.fit.shown_levels;
  const double ends_differ = std::abs(levels.front() - levels.back());
  const bool is_guess = !is_centre_given && weld.layout.shape == Layout::Shape::seam;
  const Naming::Reading reading = zoning.naming.reading;
  if (reading == uniform) {
    warn(weld, "no weld is found: the strength is even to within its scatter of {:.1f} %", 100.0 * zoning.fit.scatter);
  } else if (reading == ambiguous) {
    warn(weld, "the zones have no names, since strength alone does not show which is the weld; give --centre");
  } else if (reading == no_weld_pattern) {
    warn(weld, "the zones have no names, since they are not in the order of a single weld; add a zone column");
  } else if (is_guess && reading == one_sided) {
    warn(weld, "the stronger end is taken to lie in the weld; if it is another sheet, give --centre");
  } else if (is_guess && ends_differ > sheet_contrast) {
    warn(weld,
         "the ends differ by {:.0f} % and are taken to be two sheets; if one ends in the weld or its HAZ, give "
         "--centre or a zone column",
         100.0 * std::expm1(ends_differ));
  }
  if (zoning.fit.scatter > greatest_scatter) {
    warn(weld, "the strength scatters by {:.0f} % within the zones, so zones may be missed or mixed",
         100.0 * zoning.fit.scatter);
  }
}

void warn_of_fusion_line(const Zoning& zoning, Weld& weld) {
  const auto& kinds = zoning.naming.kinds;
  const auto level_of = [&](ZoneKind kind) {
    return zoning.fit.shown_levels[std::ranges::find(kinds, kind) - kinds.begin()];
  };
  if (has_kind(weld, ZoneKind::weld_or_haz)) {
    warn(weld,
         "strength does not tell the weld metal from the HAZ beside it; take the fusion line from an etched section "
         "and add a zone column");
  } else if (has_kind(weld, ZoneKind::weld_metal) && has_kind(weld, ZoneKind::hardened) &&
             level_of(ZoneKind::hardened) < level_of(ZoneKind::weld_metal)) {
    warn(weld, "the weld metal's rim may be HAZ that is just as strong; check the fusion line on an etched section");
  }
}

/// Chance moves a border by two indents about once in 200 times at this step, and ever more often below it.
void warn_of_faint_border(const Zoning& zoning, Weld& weld) {
  constexpr double clear_step_deviations = 4.0;
  const auto& [fit, naming] = zoning;
  std::vector<double> steps;
  for (std::size_t k = 1; k < fit.shown_levels.size(); ++k) {
    steps.push_back(std::abs(fit.shown_levels[k] - fit.shown_levels[k - 1]));
  }
  const auto least = std::ranges::min_element(steps);
  if (least != steps.end() && *least < clear_step_deviations * fit.scatter) {
    const auto border = least - steps.begin();
    warn(weld,
         "the step from {} to {} is only {:.0f} % against a scatter of {:.1f} %, so that border may be off by two "
         "indents or more",
         name_of(naming.kinds[border]), name_of(naming.kinds[border + 1]), 100.0 * std::expm1(*least),
         100.0 * fit.scatter);
  }
}

void warn_of_indents(Weld& weld) {
  std::vector<std::string> lines;
  for (const Indent& indent : weld.indents) {
    if (indent.failure) {
      lines.push_back(fmt::format("the indent at {} is skipped: {}", indent.where(), indent.failure->message));
    } else if (indent.role == Role::stray && weld.zoning) {
      const double excess = indent.strength_mpa / std::exp(weld.zoning->fit.steps.strength(indent.place_mm)) - 1.0;
      lines.push_back(fmt::format(
          "the indent at {} is {:.0f} % {} than its surroundings and is not pooled; look for a flaw, or for a zone "
          "narrower than the pitch",
          indent.where(), 100.0 * std::abs(excess), excess > 0.0 ? "stronger" : "weaker"));
    }
  }
  std::copy_n(lines.begin(), std::min(lines.size(), most_listed), std::back_inserter(weld.warnings));
  if (lines.size() > most_listed) {
    warn(weld, "{} more indents are skipped or stray; the table of indents lists them", lines.size() - most_listed);
  }
  if (const auto copies = std::ranges::count(weld.indents, Role::copy, &Indent::role); copies > 0) {
    warn(weld, "{} indents repeat another's measurement exactly and are pooled only once; check the table", copies);
  }
  const auto has_warning = [](const Indent& indent) { return !indent.flow.warnings.empty(); };
  if (const auto first = std::ranges::find_if(weld.indents, has_warning); first != weld.indents.end()) {
    warn(weld, "{} indents have warnings of their own, the first at {}: {}",
         std::ranges::count_if(weld.indents, has_warning), first->where(), first->flow.warnings.front());
  }
}

/// The estimator refuses a material outside its prior, and so may drop a whole zone.
void warn_of_gaps(Weld& weld) {
  std::vector<double> places_mm(weld.indents.size());
  std::ranges::transform(weld.indents, places_mm.begin(), &Indent::place_mm);
  const std::vector<int> order = order_by(places_mm);
  const auto gap = std::ranges::adjacent_find(
      order, [&](int a, int b) { return !weld.indents[a].is_read() && !weld.indents[b].is_read(); });
  if (gap != order.end()) {
    warn(weld, "neighbouring indents are skipped from {} on, so a zone may be missing there and the names wrong",
         weld.indents[*gap].where());
  }
}

void warn_of_crowding(Weld& weld) {
  int crowded = 0;
  double closest = HUGE_VAL;
  for (const Indent& indent : weld.indents) {
    double nearest = HUGE_VAL;
    for (const Indent& other : weld.indents) {
      if (&other != &indent && (indent.is_read() || other.is_read())) {
        const double diameter_mm = std::max(indent.diameter_mm, other.diameter_mm);
        nearest = std::min(nearest, distance_mm(indent.point, other.point) / diameter_mm);
      }
    }
    crowded += static_cast<int>(nearest < least_spacing_diameters);
    closest = std::min(closest, nearest);
  }
  if (crowded > 0) {
    warn(weld,
         "{} indents are closer to a neighbour than {:g} diameters (down to {:.1f}), which distorts them; stagger them "
         "or lower the force",
         crowded, least_spacing_diameters, std::floor(10.0 * closest) / 10.0);
  }
}

void warn_of_zone(int index, Weld& weld) {
  const Zone& zone = weld.zones[index];
  std::vector<double> plastic_zones_mm;
  std::vector<double> pooled_mpa;
  for (const Indent& indent : weld.indents) {
    if (indent.zone == index) {
      plastic_zones_mm.push_back(indent.plastic_zone_mm);
      if (indent.role == Role::pooled) {
        pooled_mpa.push_back(indent.strength_mpa);
      }
    }
  }
  double narrowest_mm = HUGE_VAL;
  for (const Span& span : zone.spans) {
    const bool is_disc = weld.layout.shape == Layout::Shape::spot && span.from_mm == 0.0;
    narrowest_mm =
        span.is_cut_off ? narrowest_mm : std::min(narrowest_mm, (is_disc ? 2.0 : 1.0) * (span.to_mm - span.from_mm));
  }
  if (const double plastic_mm = median(plastic_zones_mm); narrowest_mm < plastic_mm) {
    warn(weld,
         "{} is {:.2f} mm wide, narrower than an indent's plastic zone of {:.2f} mm, so its curve is mixed with its "
         "neighbours'; lower the force",
         zone.name, narrowest_mm, plastic_mm);
  } else if (zone.indents <= std::ssize(zone.spans)) {
    warn(weld, "{} is only one indent wide, and may be narrower than that indent's plastic zone", zone.name);
  }
  if (zone.kind == ZoneKind::given && pooled_mpa.size() > 1 &&
      standard_deviation(pooled_mpa) > greatest_scatter * mean(pooled_mpa)) {
    const auto [weakest, strongest] = std::ranges::minmax(pooled_mpa);
    warn(weld, "{} is not one material: its indents range from {:.0f} to {:.0f} MPa, and its curve is their mean",
         zone.name, weakest, strongest);
  }
}

}  // namespace

void add_warnings(bool is_centre_given, Weld& weld) {
  if (weld.zoning && has_found_zones(weld)) {
    const Zoning& zoning = *weld.zoning;
    warn_of_reading(zoning, is_centre_given, weld);
    warn_of_fusion_line(zoning, weld);
    warn_of_faint_border(zoning, weld);
    warn_of_gaps(weld);
  } else if (std::ranges::count(weld.indents, Role::unzoned, &Indent::role) > 0) {
    warn(weld, "finding zones takes at least {} indents; add a zone column to pool these", fewest_zoned_indents);
  }
  warn_of_indents(weld);
  warn_of_crowding(weld);
  for (int zone = 0; zone < std::ssize(weld.zones); ++zone) {
    warn_of_zone(zone, weld);
  }
}

}  // namespace sheetlab::indentation::weld
