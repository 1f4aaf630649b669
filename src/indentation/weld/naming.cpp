#include "indentation/weld/naming.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace sheetlab::indentation::weld {
using enum ZoneKind;
namespace {

struct Words {
  std::string_view key;
  std::string_view name;
};
constexpr std::array<Words, 7> words{{{"base-metal", "base metal"},
                                      {"softened-haz", "softened HAZ"},
                                      {"hardened-haz", "hardened HAZ"},
                                      {"weld-metal", "weld metal"},
                                      {"weld-metal-or-haz", "weld metal or HAZ"},
                                      {"unnamed", "zone"},
                                      {"given", "given"}}};

constexpr double slightly_odd = 2.0;
constexpr double odd = 6.0;
constexpr double unlike_a_weld = 15.0;
constexpr double usual_peak = 0.2;  ///< A hardened zone is seldom stronger than the weld metal by more.

/// The bands on one side of the core, from the inside outwards.
struct Side {
  std::vector<double> levels;
  std::vector<ZoneKind> kinds;

  [[nodiscard]] bool has(ZoneKind kind) const { return std::ranges::count(kinds, kind) > 0; }
  [[nodiscard]] bool exists() const { return !levels.empty(); }

  /// A side is a hardened zone, a softened zone and base metal, of which the first two may be missing.
  [[nodiscard]] bool name() {
    if (levels.size() == 1) {
      kinds = {base};
    } else if (levels.size() == 2) {
      kinds = {levels[0] > levels[1] ? hardened : softened, base};
    } else if (levels.size() == 3 && levels[1] < std::min(levels[0], levels[2]) &&
               levels[0] > levels[2] - sheet_contrast) {
      kinds = {hardened, softened, base};
    }
    return kinds.size() == levels.size();
  }
};

double two_sided_oddness(const Side& left, const Side& right) {
  const double difference = left.levels.back() - right.levels.back();
  double oddness = 0.0;
  if (left.has(softened) != right.has(softened)) {
    // Of two sheets, the stronger has more to lose.
    const double lead = left.has(softened) ? difference : -difference;
    oddness += lead > sheet_contrast ? 0.0 : lead > -sheet_contrast ? slightly_odd : odd;
  }
  if (left.has(hardened) != right.has(hardened)) {
    oddness += odd + slightly_odd;
  } else if (left.has(hardened)) {
    // Every weld in steel has these zones; the doubt is only whether they stand out.
    oddness -= slightly_odd;
  }
  return oddness;
}

std::optional<Naming> read_around(const std::vector<double>& levels, int core, bool is_known, bool hardens) {
  Side left{{levels.rend() - core, levels.rend()}};
  Side right{{levels.begin() + core + 1, levels.end()}};
  if (!left.name() || !right.name()) {
    return std::nullopt;
  }
  const bool has_both = left.exists() && right.exists();
  const Side& first = left.exists() ? left : right;
  const Side& second = right.exists() ? right : left;
  const double gain = levels[core] - std::min(first.levels.back(), second.levels.back());
  Naming naming{.reading = has_both ? Naming::Reading::two_sided : Naming::Reading::one_sided};
  if (has_both) {
    naming.oddness = two_sided_oddness(left, right);
  } else if (!is_known) {
    if (!hardens || gain < sheet_contrast) {
      return std::nullopt;
    }
    naming.oddness = first.levels[0] - levels[core] > usual_peak ? slightly_odd : 0.0;
  }
  // Steel is weaker in the weld only if it was hardened before, and then it has a softened zone too.
  const bool is_faint = gain < sheet_contrast && !first.has(softened) && !second.has(softened);
  naming.oddness += hardens && is_faint ? odd : 0.0;
  if (is_faint && !is_known && first.has(hardened) && second.has(hardened)) {
    // Two hard bands with base metal's strength between them may as well be two welds.
    return Naming{Naming::Reading::ambiguous, std::vector(levels.size(), unnamed), naming.oddness};
  }

  const auto both_have = [&](ZoneKind kind) { return first.has(kind) && second.has(kind); };
  const bool is_framed = both_have(hardened) || (!hardens && both_have(softened));
  naming.kinds.assign(left.kinds.rbegin(), left.kinds.rend());
  naming.kinds.push_back(is_framed ? weld_metal : weld_or_haz);
  naming.kinds.insert(naming.kinds.end(), right.kinds.begin(), right.kinds.end());
  if (!both_have(hardened) && !is_known) {
    // Of two hard bands side by side, either may be the weld metal.
    std::ranges::replace(naming.kinds, hardened, weld_or_haz);
  }
  return naming;
}

}  // namespace

std::string_view key_of(ZoneKind kind) { return words.at(static_cast<std::size_t>(kind)).key; }

std::string_view name_of(ZoneKind kind) { return words.at(static_cast<std::size_t>(kind)).name; }

Naming name_bands(const std::vector<double>& levels, std::optional<int> core, bool hardens) {
  using enum Naming::Reading;
  const std::vector nameless(levels.size(), unnamed);
  if (levels.size() == 1) {
    return {uniform, nameless};
  }
  if (levels.size() == 2 && !core) {
    return {ambiguous, nameless};
  }
  std::vector<Naming> readings;
  for (int band = 0; band < std::ssize(levels); ++band) {
    if (auto reading =
            core.value_or(band) == band ? read_around(levels, band, core.has_value(), hardens) : std::nullopt) {
      readings.push_back(std::move(*reading));
    }
  }
  if (readings.empty()) {
    return {no_weld_pattern, nameless, unlike_a_weld};
  }
  const Naming& best = *std::ranges::min_element(readings, {}, &Naming::oddness);
  const bool has_rival = std::ranges::any_of(readings, [&](const Naming& other) {
    return other.kinds != best.kinds && other.oddness < best.oddness + 0.5 * slightly_odd;
  });
  return has_rival ? Naming{ambiguous, nameless, best.oddness} : best;
}

}  // namespace sheetlab::indentation::weld
