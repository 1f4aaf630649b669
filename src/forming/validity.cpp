#include "forming/validity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "forming/fields.hpp"
#include "forming/sheet_shape.hpp"

namespace sheetlab::forming {
namespace {

cv::Mat1b trusted_mask(const Specimen& specimen) {
  return cv::Mat(specimen.trusted).reshape(1, specimen.sequence.rows);
}

cv::Mat1b widened(const cv::Mat1b& mask, int points) {
  cv::Mat1b wide;
  cv::dilate(mask, wide, cv::Mat(), {-1, -1}, points);
  return wide;
}

/// What lies around the trusted field, without the holes in it.
cv::Mat1b surroundings(const Specimen& specimen) {
  cv::Mat1b framed;
  cv::copyMakeBorder(trusted_mask(specimen), framed, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::floodFill(framed, {0, 0}, 2);
  return framed(cv::Rect(1, 1, specimen.sequence.columns, specimen.sequence.rows)) == 2;
}

/// Whether the neck is fast at the rim of the field, and has faded 6 mm along its band.
bool fades_inwards(const Specimen& specimen, const cv::Mat1b& outside) {
  const StrainSequence& sequence = specimen.sequence;
  const auto& [column, row, angle_rad] = specimen.neck;
  const FrameSpan span = specimen.span_around(specimen.last_frame(), 2);
  const cv::Mat1f growth = major_growth(sequence, span.from, span.to);
  cv::Mat1b far = trusted_mask(specimen).clone();
  cv::ellipse(far, {column, row}, {cvRound(6.0 / sequence.pitch_x_mm), cvRound(6.0 / sequence.pitch_y_mm)}, 0.0, 0.0,
              360.0, 0, cv::FILLED);
  const std::vector<double> elsewhere = values_under(growth, far);
  return widened(outside, 1)(row, column) != 0 && !elsewhere.empty() &&
         std::ranges::max(elsewhere) < 0.4 * growth(row, column);
}

bool starts_at_the_edge(const Specimen& specimen, const cv::Mat1b& patch) {
  const cv::Mat1b outside = surroundings(specimen);
  const bool has_neck = specimen.why_no_neck().empty();
  if (has_neck && widened(patch, 3)(specimen.neck.row, specimen.neck.column) != 0) {
    return cv::countNonZero(patch & outside) > 0 && fades_inwards(specimen, outside);
  }
  // A crack that reaches the rim in two places has run right across, and may have started anywhere.
  cv::Mat labels;
  const int touches = cv::connectedComponents(widened(patch & outside, 2), labels) - 1;
  return touches == 1 && 2 * cv::countNonZero(patch) < cv::countNonZero(trusted_mask(specimen));
}

}  // namespace

Neck crack_origin(const Specimen& cracked) {
  const cv::Mat1b inside = cracked.crack.value().patch & trusted_mask(cracked);
  cv::Point peak(cracked.neck.column, cracked.neck.row);
  if (cv::countNonZero(inside) > 0) {
    cv::minMaxLoc(as_image(cracked.sequence, cracked.sequence.frames.back().major), nullptr, nullptr, nullptr, &peak,
                  inside);
  }
  return {peak.x, peak.y};
}

std::optional<double> crack_from_apex_mm(const Specimen& specimen) {
  const std::vector<Position>& positions_mm = specimen.sequence.frames.back().positions_mm;
  if (!specimen.crack || !specimen.has_field() || positions_mm.empty()) {
    return std::nullopt;
  }
  const auto centre_mm = dome_centre_mm(positions_mm, specimen.plane);
  // The crack runs on along its band, so the band's nearest fast point counts, and not where it began.
  const FrameSpan span = specimen.span_around(specimen.last_frame(), 2);
  const cv::Mat1f growth = major_growth(specimen.sequence, span.from, span.to);
  cv::Mat1b band = specimen.crack->patch.clone();
  if (specimen.why_no_neck().empty()) {
    cv::Mat1i labels;
    const cv::Point neck(specimen.neck.column, specimen.neck.row);
    cv::connectedComponents(growth > 0.6 * growth(neck), labels);
    band = labels == labels(neck);
  }
  std::optional<double> nearest_mm;
  for (int node = 0; centre_mm && node < std::ssize(positions_mm); ++node) {
    if (band(node) != 0 && !std::isnan(positions_mm[node][0])) {
      const cv::Vec3d offset = specimen.plane.local_mm(positions_mm[node]) - *centre_mm;
      nearest_mm = std::min(nearest_mm.value_or(HUGE_VAL), std::hypot(offset[0], offset[1]));
    }
  }
  return nearest_mm;
}

std::string why_invalid(const Specimen& specimen, double farthest_from_apex_mm) {
  if (specimen.crack && specimen.has_field() && starts_at_the_edge(specimen, specimen.crack->patch)) {
    return "the crack starts at the edge of the specimen or of the field";
  }
  const auto distance_mm = crack_from_apex_mm(specimen);
  return distance_mm > farthest_from_apex_mm
             ? fmt::format("the crack lies {:.0f} mm from the apex, more than the {:g} mm allowed",
                           distance_mm.value_or(0.0), farthest_from_apex_mm)
             : "";
}

}  // namespace sheetlab::forming
