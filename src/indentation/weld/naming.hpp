#pragma once

#include <optional>
#include <string_view>
#include <vector>

/// Which zone of a weld each band is, from the order of their strengths.
namespace sheetlab::indentation::weld {

enum class ZoneKind {
  base,
  softened,
  hardened,
  weld_metal,
  weld_or_haz,  ///< Weld metal, with any heat-affected zone that strength cannot tell from it.
  unnamed,
  given,  ///< Named by the user.
};

/// For programs: "softened-haz".
[[nodiscard]] std::string_view key_of(ZoneKind kind);
/// For people: "softened HAZ".
[[nodiscard]] std::string_view name_of(ZoneKind kind);

struct Naming {
  enum class Reading {
    uniform,
    two_sided,
    one_sided,  ///< One end lies in the weld.
    ambiguous,  ///< The weld may lie at more than one band.
    no_weld_pattern,
  };
  Reading reading = Reading::uniform;
  std::vector<ZoneKind> kinds;
  double oddness = 0.0;  ///< Minus twice the log of how much rarer such a weld is than a plain one.
};

/// Strengths that differ by more than this belong to different sheets.
constexpr double sheet_contrast = 0.06;

/// `levels` are log strengths in order. `core` is the band known to hold the weld's centre. Steel `hardens` in a weld.
[[nodiscard]] Naming name_bands(const std::vector<double>& levels, std::optional<int> core, bool hardens);

}  // namespace sheetlab::indentation::weld
