#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "forming/specimen.hpp"
#include "measurement/campaign_notes.hpp"

namespace sheetlab::forming {

struct NeckingModel;

struct Limit {
  long stage = 0;
  double major = 0.0;
  double minor = 0.0;
};

/// The necking probabilities at which a probabilistic method gives limits.
constexpr std::array<double, 5> necking_levels{0.01, 0.1, 0.5, 0.9, 0.99};
constexpr std::array<const char*, 3> phase_names{"homogeneous", "transition", "necking"};

/// What the learned method adds.
struct PhaseHistory {
  using Place = std::array<double, 2>;
  std::vector<std::array<double, 3>> probabilities;  ///< By frame, in the order of `phase_names`.
  std::vector<Place> places;                         ///< By frame, in the plane of the clusters.
  std::array<std::vector<Place>, 3> cluster_outlines;

  /// The last one that has been reached with a probability of 50 %.
  [[nodiscard]] std::size_t phase(std::size_t frame) const {
    const auto& [homogeneous, transition, necking] = probabilities[frame];
    return necking >= 0.5 ? 2 : homogeneous < 0.5 ? 1 : 0;
  }
};

/// The major strain along a section across the crack, and the inverse parabola through its flanks.
struct SectionFit {
  std::vector<double> place_mm, major;
  std::vector<double> fitted;  ///< By place; NaN outside the fit windows and the gap between them.
};

struct Finding {
  std::optional<Limit> limit;
  std::string reason;                                ///< Why there is no limit.
  std::string note;                                  ///< What weakens the limit, for a warning.
  std::optional<std::array<double, 2>> major_range;  ///< How far the limit moves with the method's own uncertainty.
  std::array<std::optional<Limit>, necking_levels.size()> levels;  ///< Of a probabilistic method.
  std::optional<PhaseHistory> phases;
  std::optional<SectionFit> section;
  std::vector<std::string> departures;  ///< From ISO 12004-2.
};

struct MethodContext {
  const NeckingModel& model;
  std::uint64_t seed = 0;
  measurement::SectionOptions section;
};

/// A way from strain sequences to limits. It sees all repeats of one geometry, and gives a finding for each: a limit
/// within the intact stages, or none and the reason. A specimen without a neck gets none.
struct NeckingMethod {
  const char* name;
  std::vector<Finding> (*find)(std::span<const Specimen> repeats, const MethodContext& context);
};

/// For a method that judges each specimen on its own.
[[nodiscard]] std::vector<Finding> one_by_one(std::span<const Specimen> repeats,
                                              const std::function<Finding(const Specimen&)>& find);

[[nodiscard]] std::span<const NeckingMethod> necking_methods();

/// The methods of these names, in the order of necking_methods(); all if there are no names. Throws InputError.
[[nodiscard]] std::vector<NeckingMethod> necking_methods(const std::vector<std::string>& names);

}  // namespace sheetlab::forming
