#include "indentation/render/photo.hpp"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "indentation/photo/pixels.hpp"
#include "indentation/render/radial_surface.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {
using measurement::Profile;
namespace {

constexpr double aperture_slope = 0.3;  // Steeper walls reflect the light past the objective.
constexpr int steps_a_pixel = 4;

/// OpenCV draws between pixels if it gets coordinates with binary places.
constexpr int binary_places = 4;
int fixed(double pixels) { return static_cast<int>(std::lround(pixels * (1 << binary_places))); }

template <class Function>
void multiply(cv::Mat1f& picture, const Function& factor_at) {
  for (int y = 0; y < picture.rows; ++y) {
    for (int x = 0; x < picture.cols; ++x) {
      picture(y, x) *= static_cast<float>(factor_at(cv::Point2d(x, y)));
    }
  }
}

/// The brightness of a smooth surface, for each quarter pixel from the axis.
std::vector<double> brightness_by_radius(const Profile& profile, const RenderedPhoto& photo, const PhotoStyle& style,
                                         Random& random) {
  const double step_um = photo.pixel_um / steps_a_pixel;
  const RadialSurface surface(profile, step_um, photo.pixel_um * (style.columns + style.rows));
  const double softness = random.uniform(0.02, 0.05);
  const double dark = random.uniform(0.04, 0.2);
  const double bright = style.ring_light ? random.uniform(0.35, 0.7) : random.uniform(0.5, 0.8);
  std::vector<double> brightness(static_cast<std::size_t>(steps_a_pixel) * (style.columns + style.rows));
  for (std::size_t i = 0; i < brightness.size(); ++i) {
    const double radius_um = (static_cast<double>(i) + 0.5) * step_um;
    const double lit = 1.0 / (1.0 + std::exp((std::abs(surface.slope(radius_um)) - aperture_slope) / softness));
    // Under a ring light the flat bottom is as dark as the wall.
    const bool is_bottom_dark = style.ring_light && radius_um < 0.45 * photo.diameter_px * photo.pixel_um;
    brightness[i] = std::lerp(dark, bright, style.dark_field ? 1.0 - lit : is_bottom_dark ? 0.0 : lit);
  }
  return brightness;
}

void add_grinding_marks(cv::Mat1f& picture, Random& random) {
  const int span = picture.cols + picture.rows;
  cv::Mat1f grooves(1, 2 * span + 1);
  for (float& groove : grooves) {
    groove = static_cast<float>(random.normal() * (random.uniform() < 0.03 ? 3.0 : 1.0));
  }
  cv::GaussianBlur(grooves, grooves, {}, random.uniform(0.6, 2.5));
  grooves *= random.uniform(0.03, 0.2) * std::sqrt(grooves.cols) / cv::norm(grooves);
  cv::exp(grooves, grooves);
  const double angle = random.uniform(0.0, std::numbers::pi);
  const cv::Point2d across(std::cos(angle), std::sin(angle));
  multiply(picture, [&](cv::Point2d at) { return grooves(span + cvRound(at.dot(across))); });
}

void add_uneven_light(cv::Mat1f& picture, Random& random) {
  const cv::Point2d ramp{random.uniform(-0.6, 0.6), random.uniform(-0.6, 0.6)};
  const double vignette = random.uniform(0.0, 0.8);
  multiply(picture, [&](cv::Point2d at) {
    const cv::Point2d place(at.x / picture.cols - 0.5, at.y / picture.rows - 0.5);
    return (1.0 + ramp.dot(place)) * (1.0 - vignette * place.dot(place));
  });
}

/// A disc, or a ring if a thickness is given.
void paint_circle(cv::Mat1f& picture, cv::Point2d centre, double radius, double brightness,
                  int thickness = cv::FILLED) {
  cv::circle(picture, {fixed(centre.x), fixed(centre.y)}, fixed(radius), brightness, thickness, cv::LINE_8,
             binary_places);
}

void add_reflections(cv::Mat1f& picture, const RenderedPhoto& photo, const PhotoStyle& style, Random& random) {
  const double radius = photo.diameter_px / 2;
  const cv::Point2d centre{photo.x_px + radius * random.uniform(-0.06, 0.06),
                           photo.y_px + radius * random.uniform(-0.06, 0.06)};
  if (style.bright_spot) {
    paint_circle(picture, centre, radius * random.uniform(0.15, 0.6), 1.0);
  }
  if (style.ring_light) {
    const int thickness = 2 + static_cast<int>(radius * random.uniform(0.02, 0.12));
    paint_circle(picture, centre, radius * random.uniform(0.3, 0.72), 1.0, thickness);
  }
}

void add_dust(cv::Mat1f& picture, bool is_bright, Random& random) {
  const double side = std::min(picture.cols, picture.rows);
  for (std::size_t count = 5 + random.index(30); count > 0; --count) {
    const cv::Point2d centre{random.uniform(0.0, picture.cols), random.uniform(0.0, picture.rows)};
    const double radius = side * random.log_uniform(0.003, 0.025);
    paint_circle(picture, centre, radius, is_bright ? random.uniform(0.6, 1.0) : random.uniform(0.03, 0.25));
  }
}

void add_scale_bar(cv::Mat1f& picture, double pixel_um, Random& random) {
  const int length = static_cast<int>(picture.cols * random.uniform(0.12, 0.3));
  const int left = random.uniform() < 0.5 ? 16 : picture.cols - length - 16;
  const int top = picture.rows - 24;
  const double ink = random.uniform() < 0.5 ? 0.0 : 1.0;
  cv::rectangle(picture, cv::Rect(left - 8, top - 28, length + 16, 42), 1.0 - ink, cv::FILLED);
  cv::rectangle(picture, cv::Rect(left, top, length, 6), ink, cv::FILLED);
  cv::putText(picture, std::to_string(std::lround(length * pixel_um)) + " um", {left, top - 7},
              cv::FONT_HERSHEY_SIMPLEX, 0.6, ink, 2);
}

}  // namespace

double photo_diameter_um(const Profile& profile, double edge_slope) {
  const auto& r = profile.radius_um;
  const auto slope_before = [&](std::size_t i) {
    return (profile.height_um[i] - profile.height_um[i - 1]) / (r[i] - r[i - 1]);
  };
  for (std::size_t i = r.size() - 1; i > 1; --i) {
    if (const double inner = slope_before(i - 1); inner >= edge_slope && slope_before(i) < edge_slope) {
      // Each slope belongs to the middle of its step, and a diameter is twice the radius.
      return std::lerp(r[i - 2] + r[i - 1], r[i - 1] + r[i], (inner - edge_slope) / (inner - slope_before(i)));
    }
  }
  return 0.0;
}

RenderedPhoto render_photo(const Profile& profile, Random& random, const PhotoStyle& style) {
  const double side = std::min(style.columns, style.rows);
  const double diameter_um = photo_diameter_um(profile, aperture_slope);
  RenderedPhoto photo{.pixel_um = style.pixel_um > 0.0
                                      ? style.pixel_um
                                      : 2.0 * wall_radius_um(profile) / (side * random.uniform(0.3, 0.65))};
  photo.diameter_px = diameter_um / photo.pixel_um;
  const double play = std::max(0.2 * (side - photo.diameter_px), 0.0);
  photo.x_px = (style.columns - 1) / 2.0 + random.uniform(-play, play);
  photo.y_px = (style.rows - 1) / 2.0 + random.uniform(-play, play);

  const std::vector<double> brightness = brightness_by_radius(profile, photo, style, random);
  cv::Mat1f picture(style.rows, style.columns, 1.0F);
  multiply(picture, [&](cv::Point2d at) {
    return brightness[static_cast<std::size_t>(steps_a_pixel * cv::norm(at - cv::Point2d(photo.x_px, photo.y_px)))];
  });
  if (style.grinding_marks) {
    add_grinding_marks(picture, random);
  }
  add_reflections(picture, photo, style, random);
  if (style.dust) {
    add_dust(picture, style.dark_field, random);
  }
  if (style.uneven_light) {
    add_uneven_light(picture, random);
  }
  cv::GaussianBlur(picture, picture, {}, random.uniform(0.6, 2.0));
  cv::Mat1f noise(picture.size());
  cv::RNG(random.bits()).fill(noise, cv::RNG::NORMAL, 0.0, random.uniform(0.005, 0.03));
  picture += noise;
  if (style.scale_bar) {
    add_scale_bar(picture, photo.pixel_um, random);
  }
  cv::Mat1b bytes;
  picture.convertTo(bytes, CV_8U, 255.0);
  photo.image = image_of(bytes);
  photo.image.source = profile.source;
  return photo;
}

}  // namespace sheetlab::indentation
