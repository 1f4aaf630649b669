#include "indentation/photo/indent_photo.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/photo/centre_votes.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/photo/round_edges.hpp"

namespace sheetlab::indentation {
namespace {

constexpr int search_side_px = 480;
constexpr double measuring_radius_px = 250.0;  // More pixels would show only more of the rim's roughness.
constexpr double largest_dust_share = 0.05;    // A speck's radius, over the picture's shorter side.

[[noreturn]] void refuse(const std::string& source, const char* problem, const char* cure) {
  throw Refusal({.file = source, .problem = problem, .cure = cure});
}

[[noreturn]] void refuse_as_absent(const std::string& source) {
  refuse(source, "the photo shows no whole round indent with a sharp edge",
         "focus on the rim, and let the indent fill between a fifth and nine tenths of the frame");
}

/// A small disc is dust unless its middle differs from its wall, as an indent's flat bottom does.
bool is_dust(const RoundEdge& edge, double side) {
  return edge.circle.radius < largest_dust_share * side &&
         (edge.middle - edge.inside) / (edge.outside - edge.inside) < 0.3;
}

/// The round, black-framed field of an eyepiece or a lens hood.
bool is_field_stop(const RoundEdge& edge, double side) {
  return edge.circle.radius > 0.42 * side && edge.outside < 0.25 * edge.inside && edge.deeper > 0.7 * edge.inside;
}

bool encloses(const RoundEdge& outer, const RoundEdge& inner) {
  return cv::norm(outer.circle.centre - inner.circle.centre) + inner.circle.radius < 1.05 * outer.circle.radius + 1.0;
}

/// Reflections lie inside the indent, so the outer of two edges is its rim, unless that is a faint echo from the
/// crest of the pile-up.
bool outranks(const RoundEdge& outer, const RoundEdge& inner) {
  const bool may_be_crest =
      outer.circle.radius < 1.12 * inner.circle.radius ||
      (outer.circle.radius < 1.5 * inner.circle.radius && !outer.is_dark_inside() && inner.is_dark_inside());
  // An arc that touches the inner edge may owe its contrast to that edge.
  const double gap = outer.circle.radius - inner.circle.radius - cv::norm(outer.circle.centre - inner.circle.centre);
  const bool may_be_borrowed = outer.is_cut && gap < edge_width(outer.circle.radius);
  return !(may_be_crest || may_be_borrowed) || std::abs(outer.contrast) > 0.5 * std::abs(inner.contrast);
}

/// One edge for each set of nested ones, the largest first.
std::vector<RoundEdge> outermost(const std::vector<RoundEdge>& smallest_first) {
  std::vector<RoundEdge> rims;
  for (const RoundEdge& edge : smallest_first) {
    if (std::ranges::all_of(rims, [&](const RoundEdge& rim) { return !encloses(edge, rim) || outranks(edge, rim); })) {
      std::erase_if(rims, [&](const RoundEdge& rim) { return encloses(edge, rim); });
      rims.insert(rims.begin(), edge);
    }
  }
  return rims;
}

/// Under dark-field light the surface is about evenly dark. A reflection has a dark wall around it, and brighter
/// surface beyond or within that.
bool has_uneven_surroundings(const cv::Mat1f& picture, const RoundEdge& edge) {
  const int size = std::max(std::min(picture.cols, picture.rows) / 30, 2);
  int bright = 0;
  for (const int x : {0, picture.cols - size}) {
    for (const int y : {0, picture.rows - size}) {
      bright += static_cast<int>(cv::mean(picture(cv::Rect(x, y, size, size)))[0] > 1.6 * edge.outside + 0.1);
    }
  }
  const double dark = quantile({picture.begin(), picture.end()}, 0.25);
  return bright >= 2 || (dark < 0.45 * edge.outside && edge.outside - dark > 0.2 * (edge.inside - edge.outside));
}

/// Whether the edge belongs to a ring light's image or to glare, which happens when the rim itself was not found.
bool is_reflection(const RoundEdge& edge, const std::vector<RoundEdge>& all, const cv::Mat1f& picture) {
  if (edge.is_dark_inside()) {
    return edge.beyond - edge.inside < 0.3 * (edge.outside - edge.inside);
  }
  // A dark-field indent's bright wall fades towards its middle, while a lamp's image is sharp on both sides.
  const auto is_other_side = [&](const RoundEdge& inner) {
    return encloses(edge, inner) && inner.circle.radius > 0.6 * edge.circle.radius &&
           inner.contrast > -0.7 * edge.contrast;
  };
  return edge.deeper - edge.outside < 0.25 * (edge.inside - edge.outside) || std::ranges::any_of(all, is_other_side) ||
         has_uneven_surroundings(picture, edge);
}

/// Empty if the outermost circle is a reflection.
std::optional<RoundEdge> find_rim(const cv::Mat1f& picture, const std::string& source) {
  const double side = std::min(picture.cols, picture.rows);
  std::vector<RoundEdge> edges = find_round_edges(picture);
  std::erase_if(
      edges, [&](const RoundEdge& edge) { return is_dust(edge, side) || (edge.is_cut && is_field_stop(edge, side)); });
  std::vector<RoundEdge> rims = outermost(edges);
  if (rims.empty()) {
    refuse_as_absent(source);
  }
  // In a row of indents the neighbours may reach into the frame.
  const double least_radius = 0.6 * rims.front().circle.radius;
  std::erase_if(rims, [&](const RoundEdge& rim) { return rim.is_cut || rim.circle.radius < least_radius; });
  if (rims.empty()) {
    refuse(source, "the border cuts the indent off", "centre it, or lower the magnification");
  }
  if (rims.size() > 1) {
    refuse(source, "the photo shows several indents", "crop it to one");
  }
  const RoundEdge& rim = rims.front();
  if (is_field_stop(rim, side)) {
    refuse(source, "the largest circle may be the microscope's field of view", "crop the black surround away");
  }
  return is_reflection(rim, edges, picture) ? std::nullopt : std::optional(rim);
}

/// Under a ring light the surface can be as dark as the indent's wall, and differ from it only by its roughness.
cv::Mat1f with_roughness_as_light(const cv::Mat1f& picture) {
  cv::Mat1f roughness;
  cv::morphologyEx(picture, roughness, cv::MORPH_GRADIENT, cv::getStructuringElement(cv::MORPH_CROSS, {3, 3}));
  cv::Mat1f sum;
  cv::GaussianBlur(picture + 3.0 * roughness, sum, {}, 1.0);
  return sum / cv::mean(sum)[0];
}

struct Crossing {
  int sector = 0;
  double radius = 0.0;
  double blur = 0.0;  ///< The step's height over its steepest slope.
};

/// Where the brightness passes half way between its levels on both sides; of several places, the one nearest `radius`.
std::optional<Crossing> half_crossing(const Sectors& sectors, int sector, double radius, double sign) {
  constexpr double step = 0.25;
  const double width = edge_width(radius);
  const auto inside = sectors.brightness(sector, radius - 2.0 * width, radius - width);
  const auto far_outside = sectors.brightness(sector, radius + width, radius + 2.0 * width);
  const auto outside = far_outside ? far_outside : sectors.brightness(sector, radius + 1.0, radius + width);
  if (!inside || !outside || sign * (*outside - *inside) <= 0.0) {
    return std::nullopt;
  }
  const auto share_at = [&](double at) {
    return (sectors.brightness(sector, at - 0.5, at + 0.5).value_or(*outside) - *inside) / (*outside - *inside);
  };
  std::optional<Crossing> nearest;
  for (int i = 0; i * step < 2.0 * width; ++i) {
    const double at = radius - width + i * step;
    const double before = share_at(at);
    const double after = share_at(at + step);
    if (before < 0.5 && after >= 0.5 && (!nearest || std::abs(at - radius) < std::abs(nearest->radius - radius))) {
      nearest = {sector, at + step * (0.5 - before) / (after - before), step / (after - before)};
    }
  }
  return nearest;
}

/// The radius over the direction: its mean, the centre's shift along x and y, and two terms of ovality.
using Outline = cv::Vec<double, 5>;

Outline harmonics(int sector) {
  const cv::Point2d way = Sectors::direction(sector);
  return {1.0, way.x, way.y, way.x * way.x - way.y * way.y, 2.0 * way.x * way.y};
}

/// Tukey's weights take the say from sectors that dust or a scratch has spoilt. Also gives the sectors' scatter.
std::pair<Outline, double> fit_outline(const std::vector<Crossing>& crossings, double radius) {
  Outline outline(radius);
  std::vector<double> misfits(crossings.size());
  double scatter = 0.0;
  for (int pass = 0; pass < 8; ++pass) {
    std::ranges::transform(crossings, misfits.begin(), [&](const Crossing& one) {
      return std::abs(one.radius - outline.dot(harmonics(one.sector)));
    });
    scatter = std::max(1.4826 * median(misfits), 0.02);
    cv::Matx<double, 5, 5> normal;
    Outline right;
    for (std::size_t i = 0; i < crossings.size(); ++i) {
      const double weight = std::pow(std::max(1.0 - std::pow(misfits[i] / (4.685 * scatter), 2), 0.0), 2);
      const Outline row = harmonics(crossings[i].sector);
      normal += weight * row * row.t();
      right += weight * crossings[i].radius * row;
    }
    outline = normal.solve(right, cv::DECOMP_CHOLESKY);
  }
  return {outline, scatter};
}

/// In the picture's own pixels.
PhotoIndent measure_rim(const cv::Mat1f& picture, Circle circle, double sign, const std::string& source) {
  PhotoIndent indent;
  for (int pass = 0; pass < 3; ++pass) {
    const double reach = 2.0 * edge_width(circle.radius) + 1.0;
    const Sectors sectors(picture, circle.centre, circle.radius - reach, circle.radius + reach, 0.5);
    std::vector<Crossing> crossings;
    std::vector<double> blurs;
    for (int sector = 0; sector < Sectors::count; ++sector) {
      if (const auto crossing = half_crossing(sectors, sector, circle.radius, sign)) {
        crossings.push_back(*crossing);
        blurs.push_back(crossing->blur);
      }
    }
    if (crossings.size() < Sectors::count / 2) {
      refuse_as_absent(source);
    }
    const auto [outline, scatter] = fit_outline(crossings, circle.radius);
    circle = {circle.centre + cv::Point2d(outline[1], outline[2]), outline[0]};
    // Neighbouring sectors share a scratch, and on a blurred edge the camera's tone curve shifts the half level.
    const double radius_error = std::hypot(scatter / std::sqrt(crossings.size() / 3), 0.12 * median(blurs));
    indent = {.x_px = circle.centre.x,
              .y_px = circle.centre.y,
              .diameter_px = 2.0 * circle.radius,
              .uncertainty_px = 2.0 * radius_error,
              .ovality = 2.0 * std::hypot(outline[3], outline[4]) / circle.radius,
              .is_bright = sign < 0.0};
  }
  return indent;
}

}  // namespace

PhotoIndent measure_indent(const measurement::Image& image) {
  cv::Mat1f full = grey_pixels(image);
  const double mean_brightness = cv::mean(full)[0];
  if (std::min(full.cols, full.rows) < 24 || mean_brightness <= 0.0) {
    refuse_as_absent(image.source);
  }
  full /= mean_brightness;
  cv::Mat1f small = shrunk(full, search_side_px);
  cv::GaussianBlur(small, small, {}, 0.7);
  std::optional<RoundEdge> found = find_rim(small, image.source);
  const bool by_roughness = !found;
  if (by_roughness) {
    small = with_roughness_as_light(small);
    found = find_rim(small, image.source);
  }
  if (!found || (by_roughness && !found->is_dark_inside())) {
    refuse(image.source, "the only whole circle is a reflection, not the indent's edge",
           "show the whole indent, and light the surface around it");
  }
  const RoundEdge& rim = *found;

  const double side_px = std::max(small.cols, small.rows) * measuring_radius_px / rim.circle.radius;
  const cv::Mat1f fine = by_roughness ? small : shrunk(full, static_cast<int>(side_px));
  const Circle start{rescaled(rim.circle.centre, small, fine), rim.circle.radius * fine.cols / small.cols};
  PhotoIndent indent = measure_rim(fine, start, rim.is_dark_inside() ? 1.0 : -1.0, image.source);
  const cv::Point2d centre = rescaled({indent.x_px, indent.y_px}, fine, full);
  const double scale = std::sqrt(static_cast<double>(full.total()) / static_cast<double>(fine.total()));
  indent.x_px = centre.x;
  indent.y_px = centre.y;
  indent.diameter_px *= scale;
  // Roughness spreads by a pixel on each side.
  indent.uncertainty_px = scale * std::hypot(indent.uncertainty_px, by_roughness ? 2.0 : 0.0);
  return indent;
}

}  // namespace sheetlab::indentation
