#include "indentation/weld/membership.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/strings.hpp"
#include "indentation/weld/partition.hpp"

namespace sheetlab::indentation::weld {
using Role = Indent::Role;
namespace {

/// Bands of one kind on both sides share a name, and so a zone, unless they or their sheets differ in strength.
std::vector<std::string> band_names(const Zoning& zoning) {
  const auto& [fit, naming] = zoning;
  const auto differ = [&](std::size_t a, std::size_t b) {
    const StepFit& bands = zoning.fit;
    const double chance = 3.0 * bands.scatter * std::sqrt(1.0 / bands.counts[a] + 1.0 / bands.counts[b]);
    return std::abs(bands.shown_levels[a] - bands.shown_levels[b]) > std::max(chance, 0.5 * sheet_contrast);
  };
  const std::size_t count = naming.kinds.size();
  std::vector<std::string> names;
  for (std::size_t band = 0; band < count; ++band) {
    const ZoneKind kind = naming.kinds[band];
    std::vector<std::size_t> alike;
    for (std::size_t other = 0; other < count; ++other) {
      if (naming.kinds[other] == kind) {
        alike.push_back(other);
      }
    }
    const bool is_pair = kind != ZoneKind::unnamed && kind != ZoneKind::weld_or_haz && alike.size() == 2 &&
                         !differ(alike[0], alike[1]) && !differ(0, count - 1);
    names.push_back(count == 1 ? "one material"
                    : alike.size() == 1 || is_pair
                        ? std::string(name_of(kind))
                        : fmt::format("{} {}", name_of(kind), std::ranges::find(alike, band) - alike.begin() + 1));
  }
  return names;
}

int zone_named(const std::string& name, ZoneKind kind, std::vector<Zone>& zones) {
  auto zone = std::ranges::find(zones, lower_case(name), [](const Zone& other) { return lower_case(other.name); });
  if (zone == zones.end()) {
    zone = zones.insert(zone, {.name = name, .kind = kind});
  }
  return static_cast<int>(zone - zones.begin());
}

/// An indent is in a transition by where it lies, not by its own strength, which would bias the pool.
Role role_in(const StepFit& fit, const Indent& indent) {
  const double fitted = fit.steps.strength(indent.place_mm);
  if (std::abs(std::log(indent.strength_mpa) - fitted) >= stray_deviations * fit.scatter) {
    return Role::stray;
  }
  const double level = fit.shown_levels[fit.steps.band(indent.place_mm)];
  return std::abs(fitted - level) > 0.8 * fit.scatter ? Role::transition : Role::pooled;
}

void set_spans(const std::vector<int>& order, Weld& weld) {
  std::vector<const Indent*> read;
  for (const int i : order) {
    if (weld.indents[i].is_read()) {
      read.push_back(&weld.indents[i]);
    }
  }
  const bool has_rings = weld.layout.shape == Layout::Shape::spot;
  double from_mm = has_rings ? 0.0 : read.front()->place_mm;
  bool is_first = !has_rings;
  for (std::size_t k = 0; k < read.size(); ++k) {
    const bool is_last = k + 1 == read.size();
    if (is_last || read[k + 1]->zone != read[k]->zone) {
      const double to_mm = 0.5 * (read[k]->place_mm + read[is_last ? k : k + 1]->place_mm);
      if (read[k]->zone >= 0) {
        weld.zones[read[k]->zone].spans.push_back({from_mm, to_mm, is_first || is_last});
      }
      from_mm = to_mm;
      is_first = false;
    }
  }
  for (Zone& zone : weld.zones) {
    if (zone.spans.size() > 2) {
      zone.spans.clear();
    }
  }
}

}  // namespace

void assign_zones(const std::vector<Site>& sites, Weld& weld) {
  std::vector<Point> points(sites.size());
  std::ranges::transform(sites, points.begin(), &Site::point);
  const std::vector<double> places_mm = weld.layout.places_mm(points);
  const std::vector<int> order = order_by(places_mm);
  const std::vector<std::string> names = weld.zoning ? band_names(*weld.zoning) : std::vector<std::string>{};
  std::set<std::pair<int, std::string>> pooled;
  for (const int i : order) {
    Indent& indent = weld.indents[i];
    indent.place_mm = places_mm[i];
    if (indent.is_read() && !sites[i].zone.empty()) {
      indent.zone = zone_named(sites[i].zone, ZoneKind::given, weld.zones);
      indent.role = Role::pooled;
    } else if (indent.is_read() && weld.zoning) {
      const int band = weld.zoning->fit.steps.band(indent.place_mm);
      indent.zone = zone_named(names[band], weld.zoning->naming.kinds[band], weld.zones);
      indent.role = role_in(weld.zoning->fit, indent);
    } else {
      continue;
    }
    if (indent.role == Role::pooled && !sites[i].fingerprint.empty() &&
        !pooled.emplace(indent.zone, sites[i].fingerprint).second) {
      indent.role = Role::copy;
    }
    ++weld.zones[indent.zone].indents;
    weld.zones[indent.zone].pooled += static_cast<int>(indent.role == Role::pooled);
  }
  set_spans(order, weld);
}

}  // namespace sheetlab::indentation::weld
