#include "forming/departures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "forming/limit_curves.hpp"

namespace sheetlab::forming {
namespace {

constexpr std::size_t usual_geometries = 5;
constexpr std::size_t usual_repeats = 3;

/// Remarks in their first order, each with the names that it holds for.
class Remarks {
 public:
  explicit Remarks(std::size_t specimens) : specimens_(specimens) {}

  void add(bool holds, const std::string& text, const std::string& name = {}) {
    if (holds) {
      const auto [entry, is_new] = names_.try_emplace(text);
      order_.insert(order_.end(), static_cast<std::size_t>(is_new), text);
      entry->second.insert(entry->second.end(), static_cast<std::size_t>(!name.empty()), name);
    }
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    std::vector<std::string> lines = order_;
    for (std::string& line : lines) {
      const std::vector<std::string>& names = names_.at(line);
      line += names.empty()                                  ? ""
              : names.size() == specimens_ && specimens_ > 1 ? " (all specimens)"
                                                             : fmt::format(" ({})", fmt::join(names, ", "));
    }
    return lines;
  }

 private:
  std::size_t specimens_;
  std::vector<std::string> order_;
  std::map<std::string, std::vector<std::string>> names_;
};

void add_set_up(const measurement::CampaignNotes& notes, std::optional<double> thickness_mm, Remarks& remarks) {
  const measurement::CampaignNotes usual;
  remarks.add(!thickness_mm, "the sheet's thickness is not stated");
  remarks.add(thickness_mm && (thickness_mm < 0.3 || thickness_mm > 4.0), "the thickness lies outside 0.3 to 4 mm");
  remarks.add(notes.rolling_direction.empty(), "the rolling direction is not stated");
  remarks.add(notes.lubricant.empty(), "the lubricant is not stated");
  const auto& speed = notes.punch_speed_mm_per_s;
  remarks.add(!speed, "the punch speed is not stated");
  remarks.add(speed && (speed < 1.0 || speed > 2.0), "the punch speed lies outside 1 to 2 mm/s");
  remarks.add(std::abs(notes.punch_diameter_mm - usual.punch_diameter_mm) > 2.0, "the punch is not 100 mm in diameter");
  remarks.add(
      notes.apex_share > usual.apex_share,
      fmt::format("cracks up to {:g} % of the punch's diameter from the apex were accepted", 100.0 * notes.apex_share));
  remarks.add(notes.section != usual.section, "the cross-section method ran with other than the usual lengths");
}

}  // namespace

std::vector<std::string> departures(const CampaignResult& campaign, std::optional<double> thickness_mm) {
  Remarks remarks(campaign.specimens.size());
  add_set_up(campaign.notes, thickness_mm, remarks);
  const LimitCurve curve = recommended_curve(campaign);
  remarks.add(curve.size() < usual_geometries, fmt::format("fewer than {} geometries have a limit", usual_geometries));
  for (const CurvePoint& point : curve) {
    remarks.add(point.repeats < usual_repeats, fmt::format("fewer than {} tests are valid", usual_repeats),
                point.geometry);
    remarks.add(point.method != "section", "the recommended limit is not by cross-section but: " + point.method,
                point.geometry);
  }
  for (const SpecimenResult& specimen : campaign.specimens) {
    const std::string& name = specimen.source.name;
    remarks.add(!specimen.invalid.empty(), "not counted: " + specimen.invalid, name);
    if (specimen.path.empty() || !specimen.invalid.empty()) {
      continue;
    }
    remarks.add(specimen.fractured == false, "the test was not run to a crack", name);
    remarks.add(specimen.fractured != false && !specimen.crack_from_apex_mm,
                "the crack's distance from the apex was not checked, as no dome shows", name);
    remarks.add(!specimen.final_frames_per_s, "the frame rate is unknown", name);
    remarks.add(specimen.final_frames_per_s.value_or(10.0) < 9.9,
                "under 10 frames a second were taken before the crack", name);
    remarks.add(specimen.manual_limit.has_value(), "the onset was set by hand", name);
    for (const Finding& finding : specimen.findings) {
      for (const std::string& text : finding.departures) {
        remarks.add(true, text, name);
      }
    }
  }
  return remarks.lines();
}

std::vector<std::string> curve_warnings(const CampaignResult& campaign) {
  Remarks remarks(campaign.specimens.size());
  const auto full = static_cast<std::size_t>(std::ranges::count_if(
      recommended_curve(campaign), [](const CurvePoint& point) { return point.repeats >= usual_repeats; }));
  remarks.add(campaign.specimens.size() > 1 && full < usual_geometries,
              fmt::format("a curve should rest on {} geometries with {} limits each; this one has {}", usual_geometries,
                          usual_repeats, full));
  for (const SpecimenResult& specimen : campaign.specimens) {
    const std::string& name = specimen.source.name;
    remarks.add(specimen.fracture_limit.has_value(),
                "the sheet cracked with no neck; its last intact strain caps the recommended curve", name);
    remarks.add(
        specimen.fractured == true && specimen.invalid.empty() && !specimen.has_limit() && !specimen.fracture_limit,
        "the sheet necked and cracked, but no method found the onset", name);
    for (const std::string& warning : specimen.warnings) {
      remarks.add(true, warning, name);
    }
  }
  return remarks.lines();
}

}  // namespace sheetlab::forming
