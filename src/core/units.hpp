#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sheetlab {

/// The factor that turns a value in unit `from` into unit `to`; empty if `from` is unknown or measures something else.
/// Letter case is ignored, and micro may be written u or with either mu. Knows lengths, areas, forces, times, stresses
/// and ratios ("1", "%").
[[nodiscard]] std::optional<double> unit_factor(std::string_view from, std::string_view to);

[[nodiscard]] bool is_unit(std::string_view text);

/// The units that convert to `unit`, as a list for a message.
[[nodiscard]] std::string units_like(std::string_view unit);

}  // namespace sheetlab
