#include "indentation/weld/zoning.hpp"

#include <algorithm>
#include <array>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/series.hpp"
#include "indentation/repeats.hpp"
#include "indentation/weld/partition.hpp"

namespace sheetlab::indentation::weld {
namespace {

constexpr int most_borders = 9;          ///< A whole weld has six; the others let the search see what is no such weld.
constexpr double least_contrast = 0.04;  ///< Plain sheet drifts by less.
constexpr int fewest_ring_indents = 4;   ///< A ring can be bent to pass through any three.

/// Schwarz's (1978) log n for a level and as much for its border's place. A short traverse pays at least like 40.
double price_of_parameter(const StrengthField& field) {
  return std::log(std::max(static_cast<double>(field.points.size()), 40.0)) + 1.5;
}

double layout_price(const StrengthField& field, const Layout& layout) {
  // Nearly straight rings mimic a seam with half its borders, so rings pay for two borders more.
  const double surcharge = layout.shape == Layout::Shape::seam ? 0.0 : 4.0;
  return price_of_parameter(field) * (static_cast<double>(layout.parameters(1.0).size()) + surcharge);
}

bool holds_up(const StepFit& fit, const Naming& naming) {
  const std::vector<double>& levels = fit.shown_levels;
  for (std::size_t k = 0; k < levels.size() && levels.size() > 1; ++k) {
    const bool is_inner = k > 0 && k + 1 < levels.size();
    const bool stands_out = is_inner && (levels[k] > levels[k - 1]) == (levels[k] > levels[k + 1]);
    // A lone indent on a slope is in a transition, and one at an end or amid hard ones may be a stray.
    const int fewest = fit.steps.layout.shape != Layout::Shape::seam           ? fewest_ring_indents
                       : stands_out && naming.kinds[k] != ZoneKind::weld_metal ? 1
                                                                               : 2;
    if (fit.counts[k] < fewest || (k > 0 && std::abs(levels[k] - levels[k - 1]) < least_contrast)) {
      return false;
    }
  }
  return true;
}

struct Candidate {
  Zoning zoning;
  double cost = HUGE_VAL;
};

/// Tries staircases with more and fewer borders in one layout, and keeps the best that holds up.
class Search {
 public:
  Search(const StrengthField& field, const ZoningOptions& options) : field_(field), options_(options) {}

  Candidate run(const Layout& layout) && {
    start_from_partitions(layout);
    drop_borders();
    if (std::isfinite(best_.cost) && !layout.parameters(1.0).empty()) {
      start_from_partitions(Layout(best_.zoning.fit.steps.layout));
    }
    add_borders();
    drop_borders();
    mirror_borders();
    return std::move(best_);
  }

 private:
  void start_from_partitions(const Layout& layout) {
    const std::vector<double> places_mm = layout.places_mm(field_.points);
    // A running median hides strays, but also zones of one indent, so both series give starts.
    const std::vector<int> order = order_by(places_mm);
    std::vector<double> calmed = field_.strengths;
    for (std::size_t i = 1; i + 1 < order.size(); ++i) {
      calmed[order[i]] =
          median({field_.strengths[order[i - 1]], field_.strengths[order[i]], field_.strengths[order[i + 1]]});
    }
    for (const auto& series : {field_.strengths, calmed}) {
      for (const Partition& partition : best_partitions(places_mm, series, most_borders, 300)) {
        consider({layout, partition.borders_mm});
      }
    }
  }

  void drop_borders() {
    for (int count = most_borders; count > 0; --count) {
      for (int k = 0; k < count && closest_[count]; ++k) {
        Steps steps = closest_[count]->steps;
        steps.borders_mm.erase(steps.borders_mm.begin() + k);
        steps.ramps_mm.erase(steps.ramps_mm.begin() + k);
        steps.levels.clear();
        consider(std::move(steps));
      }
    }
  }

  void add_borders() {
    for (int count = 0; count + 1 < most_borders; ++count) {
      for (int band = 0; band <= count && closest_[count]; ++band) {
        split(closest_[count]->steps, band);
      }
    }
  }

  /// Gives each band the width of its counterpart, in case the fit stopped short on one side.
  void mirror_borders() {
    for (int count = 4; count <= 6; count += 2) {
      for (int k = 1; k + 1 < count && closest_[count] && closest_[count]->steps.can_mirror(); ++k) {
        Steps steps{closest_[count]->steps.layout, closest_[count]->steps.borders_mm};
        std::vector<double>& borders = steps.borders_mm;
        const int outer = 2 * k < count ? k - 1 : k + 1;
        borders[k] = borders[outer] + borders[count - 1 - outer] - borders[count - 1 - k];
        if (std::ranges::is_sorted(borders)) {
          consider(std::move(steps));
        }
      }
    }
  }

  void split(const Steps& steps, int band) {
    const std::vector<double> all_mm = steps.layout.places_mm(field_.points);
    std::vector<double> places_mm;
    std::vector<double> misfits;
    for (std::size_t i = 0; i < all_mm.size(); ++i) {
      if (steps.band(all_mm[i]) == band) {
        places_mm.push_back(all_mm[i]);
        misfits.push_back(field_.strengths[i] - steps.strength(all_mm[i]));
      }
    }
    for (const Partition& partition : best_partitions(places_mm, misfits, 2, 100)) {
      if (!partition.borders_mm.empty()) {
        Steps finer{steps.layout, steps.borders_mm};
        finer.borders_mm.insert(finer.borders_mm.begin() + band, partition.borders_mm.begin(),
                                partition.borders_mm.end());
        consider(std::move(finer));
      }
    }
  }

  [[nodiscard]] std::optional<int> core_of(const Steps& steps) const {
    if (options_.centre) {
      return steps.band(steps.layout.places_mm({*options_.centre}).front());
    }
    return steps.layout.shape == Layout::Shape::seam ? std::nullopt : std::optional(steps.band(0.0));
  }

  void consider(Steps start) {
    const std::size_t count = start.borders_mm.size();
    std::optional<StepFit> fit = fit_steps(field_, std::move(start));
    if (!fit) {
      return;
    }
    if (Naming naming = name_bands(fit->shown_levels, core_of(fit->steps), options_.hardens); holds_up(*fit, naming)) {
      const double cost = fit->deviance + naming.oddness + layout_price(field_, fit->steps.layout) +
                          2.0 * price_of_parameter(field_) * static_cast<double>(count);
      if (cost < best_.cost) {
        best_ = {{*fit, std::move(naming)}, cost};
      }
    }
    if (!closest_[count] || fit->deviance < closest_[count]->deviance) {
      closest_[count] = std::move(fit);
    }
  }

  const StrengthField& field_;
  const ZoningOptions& options_;
  std::array<std::optional<StepFit>, most_borders + 1> closest_;  ///< By the number of borders.
  Candidate best_;
};

struct Start {
  Layout layout;
  double cost = 0.0;
};

/// The member of a family in which sharp steps do best.
Start most_promising(const StrengthField& field, const std::vector<Layout>& family) {
  const auto count = static_cast<double>(field.points.size());
  const auto cost_of = [&](const Layout& layout) {
    double least = HUGE_VAL;
    const int borders = layout.shape == Layout::Shape::spot ? 3 : 6;
    for (const Partition& partition : best_partitions(layout.places_mm(field.points), field.strengths, borders, 42)) {
      const double variance = partition.sum_of_squares / count + 0.1 * usual_spot_scatter * usual_spot_scatter;
      least = std::min(least, count * std::log(variance) +
                                  2.0 * price_of_parameter(field) * static_cast<double>(partition.borders_mm.size()));
    }
    return least;
  };
  std::vector<double> costs(family.size());
  std::ranges::transform(family, costs.begin(), cost_of);
  const auto least = std::ranges::min_element(costs);
  return {family[least - costs.begin()], *least + layout_price(field, family.front())};
}

}  // namespace

Zoning find_zones(const StrengthField& field, const ZoningOptions& options) {
  ensure(std::ssize(field.points) >= fewest_zoned_indents, "enough indents to find zones");
  const auto families = layout_families(field.points);
  std::vector<Start> starts(families.size());
  parallel_for(families.size(), [&](std::size_t k) { starts[k] = most_promising(field, families[k]); });
  // Fitting seldom gains as much as 1 an indent, so families further behind are dropped.
  const double hopeless = std::ranges::min(starts, {}, &Start::cost).cost + static_cast<double>(field.points.size());
  std::erase_if(starts, [&](const Start& start) { return start.cost > hopeless; });
  std::vector<Candidate> found(starts.size());
  parallel_for(starts.size(), [&](std::size_t k) { found[k] = Search(field, options).run(starts[k].layout); });
  Candidate& best = *std::ranges::min_element(found, {}, &Candidate::cost);
  ensure(std::isfinite(best.cost), "one band always fits");
  return std::move(best.zoning);
}

}  // namespace sheetlab::indentation::weld
