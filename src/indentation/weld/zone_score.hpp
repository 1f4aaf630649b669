#pragma once

#include "indentation/weld/simulated_weld.hpp"
#include "indentation/weld/zoning.hpp"

/// How well the zones of a simulated weld are found.
namespace sheetlab::indentation::weld {

/// The strengths that the plan's indents would show, without solver or estimator, but with about their reading error.
[[nodiscard]] StrengthField draw_strengths(const WeldPlan& plan, std::uint64_t seed);

struct ZoneScore {
  bool has_every_zone = false;
  int wrong = 0;    ///< Indents put into another zone than their own.
  int far_off = 0;  ///< Those of them that are more than one indent from the zone they were put into.

  [[nodiscard]] bool passes() const { return has_every_zone && far_off == 0; }
};

/// `found` has a kind for each of the plan's points.
[[nodiscard]] ZoneScore score_zones(const WeldPlan& plan, const std::vector<ZoneKind>& found);

[[nodiscard]] std::vector<ZoneKind> kinds_at(const Zoning& zoning, const std::vector<Point>& points);

}  // namespace sheetlab::indentation::weld
