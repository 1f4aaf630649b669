#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/errors.hpp"
#include "indentation/estimator.hpp"
#include "indentation/weld/zoning.hpp"

namespace sheetlab::indentation::weld {

/// Why an indent has no result.
struct Failure {
  std::string message;
  bool is_bad_input = false;  ///< Else the estimator refused it.

  [[nodiscard]] static Failure of(const Error& error) {
    return {error.fault().warning(), dynamic_cast<const InputError*>(&error) != nullptr};
  }
};

/// One position and all that was measured there.
struct Site {
  Point point;
  std::string source;
  std::string fingerprint;  ///< Equal for sites that repeat the very same files; empty if there are none.
  std::string zone;         ///< The user's name for its zone, or empty.
  Evidence evidence;
  std::vector<std::string> warnings;
  std::optional<Failure> failure;
};

/// Appends each kind of evidence.
void add_evidence(const Evidence& more, Evidence& evidence);

struct Indent {
  enum class Role { pooled, transition, stray, copy, unzoned, skipped };
  Point point;
  std::string source;
  Role role = Role::unzoned;
  std::optional<Failure> failure;  ///< If it is skipped; then all below is unset but the place.
  double place_mm = 0.0;
  measurement::FlowResult flow;
  double strength_mpa = 0.0;  ///< The flow stress at the weld's `strength_strain`.
  double diameter_mm = 0.0;
  double plastic_zone_mm = 0.0;  ///< Its width.
  int zone = -1;

  [[nodiscard]] bool is_read() const { return role != Role::skipped; }
  /// For a message: "x = 1.5 mm".
  [[nodiscard]] std::string where() const;
};

/// From one place to another. A border lies halfway between two indents.
struct Span {
  double from_mm = 0.0;
  double to_mm = 0.0;
  bool is_cut_off = false;  ///< It holds the first or the last indent, so the zone may go on.
};

struct Zone {
  std::string name;
  ZoneKind kind = ZoneKind::unnamed;
  std::vector<Span> spans;  ///< Empty for a given zone that does not follow the layout.
  int indents = 0;
  int pooled = 0;
  std::optional<IndentResult> result;  ///< Empty if the pooled evidence was refused; a warning says why.
};

struct Weld {
  std::vector<Indent> indents;  ///< In the order of the sites.
  std::vector<Zone> zones;
  Layout layout;
  std::optional<Zoning> zoning;  ///< Empty if there are too few indents.
  double strength_strain = 0.0;
  std::vector<std::string> warnings;
};

/// Called from several threads at once.
using Estimate = std::function<IndentResult(const Evidence&)>;

/// Skips bad indents. If those are most, it throws InputError or Refusal, as the first of them did.
[[nodiscard]] Weld read_weld(const std::vector<Site>& sites, const measurement::Rig& rig, const Estimate& estimate,
                             std::optional<Point> centre = {});

}  // namespace sheetlab::indentation::weld
