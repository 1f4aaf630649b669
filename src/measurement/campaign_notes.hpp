#pragma once

#include <optional>
#include <string>
#include <vector>

namespace sheetlab::measurement {

/// The numbers of the cross-section method.
struct SectionOptions {
  int sections = 3;
  double spacing_mm = 2.0;
  double length_mm = 20.0;      ///< That a section should have on each side of the crack.
  double peak_width_mm = 8.0;   ///< Of the parabola that places the crack.
  double inner_reach_mm = 6.0;  ///< How far from the crack a fit window may start.
  double window_mm = 10.0;      ///< In plane strain.

  bool operator==(const SectionOptions&) const = default;
};

/// What the user says about one specimen.
struct SpecimenNote {
  std::string name;
  long line = 0;
  std::optional<std::string> left_out;  ///< The reason.
  std::optional<long> onset_stage;
};

/// What the user says about a campaign.
struct CampaignNotes {
  std::string grade, heat, rolling_direction, lubricant, operator_name;
  std::optional<double> punch_speed_mm_per_s;
  std::optional<double> thickness_mm;
  double punch_diameter_mm = 100.0;
  double apex_share = 0.15;  ///< Of the punch's diameter: how far from the apex a valid crack may lie.
  SectionOptions section;
  std::vector<SpecimenNote> specimens;
};

}  // namespace sheetlab::measurement
