#include "indentation/indent_view.hpp"

#include <array>
#include <cmath>

#include "core/series.hpp"
#include "indentation/photo/indent_photo.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/surface/map_search.hpp"

namespace sheetlab::indentation {
namespace {

/// Each new pixel is the mean of a few samples, less the lost ones. OpenCV's resizing would spread those, and would
/// read every point of a large scan.
std::vector<float> cut_out(const cv::Mat1f& source, cv::Point2d centre_px, cv::Size2d size_px, int side) {
  constexpr int samples = 4;
  const auto places = [&](double centre, double size) {
    std::vector<int> pixels(samples * side);
    for (int i = 0; i < samples * side; ++i) {
      pixels[i] = cvRound(centre + size * offset_share(i, samples * side));
    }
    return pixels;
  };
  const std::vector<int> columns = places(centre_px.x, size_px.width);
  const std::vector<int> rows = places(centre_px.y, size_px.height);
  const cv::Rect whole({}, source.size());
  std::vector<float> values(side * side);
  for (int i = 0; i < side * side; ++i) {
    float sum = 0.0F;
    int count = 0;
    for (int k = 0; k < samples * samples; ++k) {
      const cv::Point at(columns[i % side * samples + k % samples], rows[i / side * samples + k / samples]);
      if (whole.contains(at) && !std::isnan(source(at))) {
        sum += source(at);
        ++count;
      }
    }
    values[i] = count > 0 ? sum / static_cast<float>(count) : NAN;
  }
  return values;
}

/// Takes out the plane by which the surface around the indent differs from the profile.
void level(IndentView& view, const measurement::Profile& profile) {
  constexpr int side = IndentView::side;
  const auto terms_at = [](int i) {
    return cv::Vec3d(1.0, offset_share(i % side, side), offset_share(i / side, side));
  };
  cv::Matx33d normal;
  cv::Vec3d right;
  for (int i = 0; i < side * side; ++i) {
    const cv::Vec3d terms = terms_at(i);
    const double radius_um = view.width_um() * std::hypot(terms[1], terms[2]);
    if (radius_um > 0.55 * view.diameter_um && !std::isnan(view.values[i])) {
      normal += terms * terms.t();
      right += terms * (view.values[i] - interpolate(profile.radius_um, profile.height_um, radius_um));
    }
  }
  const cv::Vec3d plane = normal.solve(right, cv::DECOMP_CHOLESKY);
  for (int i = 0; i < side * side; ++i) {
    view.values[i] -= static_cast<float>(plane.dot(terms_at(i)));
  }
}

}  // namespace

std::vector<float> IndentView::resampled(double new_width_um, int new_side) const {
  const double size_px = side * new_width_um / width_um();
  constexpr double centre_px = (side - 1) / 2.0;
  return cut_out(cv::Mat(values).reshape(1, side), {centre_px, centre_px}, {size_px, size_px}, new_side);
}

std::string name_of(IndentView::Kind kind) {
  return std::array{"height-map", "colour-map", "photo"}.at(static_cast<std::size_t>(kind));
}

IndentView view_of(const measurement::HeightMap& map, const measurement::Profile& profile, IndentView::Kind kind) {
  const MapPose pose = find_indent(map);
  IndentView view{kind, map.source, 2.0 * shape_of({profile.radius_um, profile.height_um}).dark_radius_um};
  view.values =
      cut_out(cv::Mat(map.height_um).reshape(1, map.rows), {pose.x_um / map.pitch_x_um, pose.y_um / map.pitch_y_um},
              {view.width_um() / map.pitch_x_um, view.width_um() / map.pitch_y_um}, IndentView::side);
  level(view, profile);
  return view;
}

IndentView view_of(const measurement::Image& photo, const PhotoIndent& indent, double pixel_um) {
  const double size_px = IndentView::diameters_across * indent.diameter_px;
  return {IndentView::Kind::photo, photo.source, pixel_um * indent.diameter_px,
          cut_out(grey_pixels(photo), {indent.x_px, indent.y_px}, {size_px, size_px}, IndentView::side)};
}

}  // namespace sheetlab::indentation
