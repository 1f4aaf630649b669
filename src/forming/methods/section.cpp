// After ISO 12004-2: inverse parabolas through both flanks of sections across the crack, in the last intact stage.
#include <fmt/core.h>

#include <algorithm>
#include <variant>

#include "core/parabola.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"
#include "forming/necking_method.hpp"

namespace sheetlab::forming {
using measurement::SectionOptions;
namespace {

constexpr std::size_t least_window_points = 3;
constexpr double least_window_share = 0.5;

/// Strains over the arc length in the deformed sheet, which is 0 at the neck.
struct Section {
  std::vector<double> place_mm, major, minor;

  [[nodiscard]] std::size_t nearest(double at_mm) const {
    return std::ranges::min_element(place_mm, {}, [&](double place) { return std::abs(place - at_mm); }) -
           place_mm.begin();
  }
  /// Through the major strain of the points from `first` to `last`.
  [[nodiscard]] Parabola parabola(std::size_t first, std::size_t last) const {
    return fit_parabola(std::span(place_mm).subspan(first, last - first + 1), std::span(major).subspan(first));
  }
};

/// Major strain, minor strain and position between four trusted, measured nodes.
std::optional<cv::Vec<double, 5>> sample(const Specimen& specimen, const cv::Point2d& at) {
  const StrainSequence& sequence = specimen.sequence;
  const StrainFrame& frame = sequence.frames.back();
  cv::Vec<double, 5> sum;
  for (const int row : {cvFloor(at.y), cvFloor(at.y) + 1}) {
    for (const int column : {cvFloor(at.x), cvFloor(at.x) + 1}) {
      const double weight = (1.0 - std::abs(at.x - column)) * (1.0 - std::abs(at.y - row));
      const int node = row * sequence.columns + column;
      if (weight < 1e-9) {
        continue;
      }
      if (!cv::Rect(0, 0, sequence.columns, sequence.rows).contains({column, row}) || specimen.trusted[node] == 0 ||
          std::isnan(frame.positions_mm[node][0])) {
        return std::nullopt;
      }
      const auto& [x, y, z] = frame.positions_mm[node];
      sum += weight * cv::Vec<double, 5>(frame.major[node], frame.minor[node], x, y, z);
    }
  }
  return sum;
}

Section lay_section(const Specimen& specimen, const cv::Point2d& centre) {
  const StrainSequence& sequence = specimen.sequence;
  const double step_mm =
      specimen.has_field() ? std::min(sequence.pitch_x_mm, sequence.pitch_y_mm) : sequence.pitch_y_mm;
  const cv::Point2d step(-std::sin(specimen.neck.angle_rad) * step_mm / sequence.pitch_x_mm,
                         std::cos(specimen.neck.angle_rad) * step_mm / sequence.pitch_y_mm);
  const int reach = static_cast<int>(40.0 / step_mm);
  Section section;
  cv::Vec3d before;
  double zero_mm = 0.0;
  for (int k = -reach; k <= reach; ++k) {
    if (const auto values = sample(specimen, centre + k * step)) {
      const cv::Vec3d position((*values)[2], (*values)[3], (*values)[4]);
      section.place_mm.push_back(section.major.empty() ? 0.0 : section.place_mm.back() + cv::norm(position - before));
      section.major.push_back((*values)[0]);
      section.minor.push_back((*values)[1]);
      zero_mm = k <= 0 ? section.place_mm.back() : zero_mm;
      before = position;
    }
  }
  std::ranges::for_each(section.place_mm, [&](double& place_mm) { place_mm -= zero_mm; });
  return section;
}

std::vector<Section> lay_sections(const Specimen& specimen, const SectionOptions& options) {
  const auto& [column, row, angle_rad] = specimen.neck;
  const StrainSequence& sequence = specimen.sequence;
  std::vector<Section> sections;
  const int count = specimen.has_field() ? options.sections : sequence.columns;
  for (int k = 0; k < count; ++k) {
    const double shift_mm = (k - (count - 1) / 2.0) * options.spacing_mm;
    sections.push_back(lay_section(
        specimen, specimen.has_field() ? cv::Point2d(column + std::cos(angle_rad) * shift_mm / sequence.pitch_x_mm,
                                                     row + std::sin(angle_rad) * shift_mm / sequence.pitch_y_mm)
                                       : cv::Point2d(k, row)));
  }
  return sections;
}

/// The vertex of a parabola through the peak; empty if there is no peak near the neck.
std::optional<double> crack_place_mm(const Section& section, const SectionOptions& options) {
  if (section.major.size() < 15) {
    return std::nullopt;
  }
  const double reach_mm = options.peak_width_mm / 2.0;
  const auto begin = section.major.begin();
  const std::size_t peak = std::max_element(begin + static_cast<long>(section.nearest(-reach_mm)),
                                            begin + static_cast<long>(section.nearest(reach_mm)) + 1) -
                           begin;
  if (peak < 2 || peak + 2 >= section.major.size()) {
    return std::nullopt;
  }
  const double peak_mm = section.place_mm[peak];
  const Parabola top = section.parabola(std::min(section.nearest(peak_mm - reach_mm), peak - 2),
                                        std::max(section.nearest(peak_mm + reach_mm), peak + 2));
  return top.square < 0.0 && std::abs(top.vertex() - peak_mm) < reach_mm ? std::optional(top.vertex()) : std::nullopt;
}

/// Where the strain bends upwards most, on the side that `sign` names.
std::optional<std::size_t> inner_limit(const Section& section, double crack_mm, double sign, double reach_mm) {
  std::optional<std::size_t> found;
  double sharpest = 0.0;
  for (std::size_t i = 2; i + 2 < section.major.size(); ++i) {
    const double distance_mm = sign * (section.place_mm[i] - crack_mm);
    if (const double bend = distance_mm > 0.0 && distance_mm <= reach_mm ? section.parabola(i - 2, i + 2).square : 0.0;
        bend > sharpest) {
      sharpest = bend;
      found = i;
    }
  }
  return found;
}

/// The parabola whose reciprocal fits the strains. Each round is a Gauss-Newton step on the strains themselves, since
/// a plain fit to their reciprocals would favour the small ones. Empty if it has a pole within the span.
std::optional<Parabola> inverse_parabola(const std::vector<double>& place_mm, const std::vector<double>& strains) {
  std::vector<double> fitted = strains;
  std::vector<double> targets(strains.size());
  std::vector<double> weights(strains.size());
  Parabola parabola;
  for (int round = 0; round < 12; ++round) {
    if (!(std::ranges::min(fitted) > 0.0)) {
      return std::nullopt;
    }
    for (std::size_t i = 0; i < strains.size(); ++i) {
      targets[i] = (2.0 - strains[i] / fitted[i]) / fitted[i];
      weights[i] = std::pow(fitted[i], 4);
    }
    parabola = fit_parabola(place_mm, targets, weights);
    std::ranges::transform(place_mm, fitted.begin(), [&](double place) { return 1.0 / parabola.at(place); });
  }
  const double lowest = parabola.at(std::clamp(parabola.vertex(), place_mm.front(), place_mm.back()));
  return std::ranges::min(fitted) > 0.0 && !(lowest <= 0.0) ? std::optional(parabola) : std::nullopt;
}

struct SectionLimit {
  StrainPoint strain;
  SectionFit fit;
  double shortest_side_mm = 0.0;
  bool is_window_cut = false;
};

/// A limit, or the reason why the section is not valid.
std::variant<SectionLimit, std::string> evaluate(const Section& section, const SectionOptions& options) {
  const auto crack_mm = crack_place_mm(section, options);
  const auto left = crack_mm ? inner_limit(section, *crack_mm, -1.0, options.inner_reach_mm) : std::nullopt;
  const auto right = crack_mm ? inner_limit(section, *crack_mm, 1.0, options.inner_reach_mm) : std::nullopt;
  if (!crack_mm || !left || !right) {
    return "it has no single peak with a foot on each side";
  }
  const std::vector<double>& place_mm = section.place_mm;
  const double path = (section.minor[*left] + section.minor[*right]) / (section.major[*left] + section.major[*right]);
  const double window_mm = options.window_mm * (1.0 + std::clamp(path, -0.75, 1.0));
  const std::size_t first = section.nearest(place_mm[*left] - window_mm);
  const std::size_t last = section.nearest(place_mm[*right] + window_mm);
  const double room_mm = std::min(place_mm[*left] - place_mm.front(), place_mm.back() - place_mm[*right]);
  if (room_mm < least_window_share * window_mm || std::min(*left - first, last - *right) < least_window_points) {
    return fmt::format("the field covers less than half of a fit window of {:.0f} mm, or under 3 points", window_mm);
  }
  Section flanks;
  std::vector<double> thinning;
  // The inner limits themselves stand on the neck's foot.
  for (std::size_t i = first; i <= last; i = i + 1 == *left ? *right + 1 : i + 1) {
    flanks.place_mm.push_back(place_mm[i]);
    flanks.major.push_back(section.major[i]);
    thinning.push_back(section.major[i] + section.minor[i]);
  }
  const auto major = inverse_parabola(flanks.place_mm, flanks.major);
  const auto thin = inverse_parabola(flanks.place_mm, thinning);
  if (!major || !thin || 1.0 / major->at(*crack_mm) > 1.02 * section.major[section.nearest(*crack_mm)]) {
    return "the inverse parabola has a pole, or rises above the peak";
  }
  const double peak = section.major[section.nearest(*crack_mm)];
  const double foot = std::max(section.major[*left], section.major[*right]);
  if (std::ranges::max(flanks.major) > std::lerp(foot, peak, 0.5)) {
    return "a second peak lies in a fit window";
  }
  const double limit = 1.0 / major->at(*crack_mm);
  SectionLimit found{{limit, 1.0 / thin->at(*crack_mm) - limit},
                     {place_mm, section.major, std::vector<double>(place_mm.size(), NAN)},
                     std::min(*crack_mm - place_mm.front(), place_mm.back() - *crack_mm),
                     room_mm < window_mm};
  for (std::size_t i = first; i <= last; ++i) {
    found.fit.fitted[i] = 1.0 / major->at(place_mm[i]);
  }
  return found;
}

Finding mean_of(const std::vector<SectionLimit>& valid, long stage, const SectionOptions& options) {
  const auto count = static_cast<double>(valid.size());
  Limit limit{stage};
  for (const SectionLimit& one : valid) {
    limit = {stage, limit.major + one.strain.major / count, limit.minor + one.strain.minor / count};
  }
  const auto [low, high] = std::ranges::minmax(valid, {}, [](const SectionLimit& one) { return one.strain.major; });
  Finding finding{
      .limit = limit, .major_range = {{low.strain.major, high.strain.major}}, .section = valid[valid.size() / 2].fit};
  if (std::ssize(valid) < options.sections) {
    finding.departures.push_back(fmt::format("fewer than {} sections are valid", options.sections));
  }
  if (std::ranges::min(valid, {}, &SectionLimit::shortest_side_mm).shortest_side_mm < options.length_mm) {
    finding.departures.push_back(fmt::format("a section ends less than {:g} mm from the crack", options.length_mm));
  }
  if (std::ranges::any_of(valid, &SectionLimit::is_window_cut)) {
    finding.departures.emplace_back("the field of view cuts a fit window short");
  }
  return finding;
}

Finding by_sections(const Specimen& specimen, const SectionOptions& options) {
  if (!specimen.crack) {
    return {.reason = specimen.is_history() ? "the method needs sections or fields" : "the method needs a crack"};
  }
  const std::vector<Section> sections = lay_sections(specimen, options);
  std::vector<SectionLimit> valid;
  std::string reason;
  for (const Section& section : sections) {
    auto result = evaluate(section, options);
    if (auto* limit = std::get_if<SectionLimit>(&result)) {
      valid.push_back(std::move(*limit));
    } else {
      reason = std::get<std::string>(result);
    }
  }
  // A peak that stands out is a neck too, whatever the last frames show of its rate.
  const auto stands_out = [](const SectionLimit& one) {
    return std::ranges::max(one.fit.major) > 1.5 * one.strain.major;
  };
  if (std::string no_neck = specimen.why_no_neck(); !no_neck.empty() && std::ranges::none_of(valid, stands_out)) {
    return {.reason = std::move(no_neck)};
  }
  if (2 * valid.size() <= sections.size()) {
    return {.reason = "most sections are not valid: " + reason};
  }
  return mean_of(valid, specimen.sequence.frames.back().stage, options);
}

}  // namespace

std::vector<Finding> section_limits(std::span<const Specimen> repeats, const MethodContext& context) {
  return one_by_one(repeats, [&](const Specimen& specimen) { return by_sections(specimen, context.section); });
}

}  // namespace sheetlab::forming
