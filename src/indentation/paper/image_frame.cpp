#include "indentation/paper/image_frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>

#include "core/errors.hpp"
#include "core/series.hpp"

namespace sheetlab::indentation {
namespace {

constexpr double frame_in_diameters = 1.6;  // Of the largest indent.
constexpr double least_seen_share = 0.6;

/// As a share of the square's width.
std::complex<double> place_of(std::size_t pixel, int side) {
  return {offset_share(static_cast<int>(pixel) % side, side), offset_share(static_cast<int>(pixel) / side, side)};
}

/// The known values from `inner` to `outer`, both as shares of the square's width.
std::vector<double> ring_of(const std::vector<float>& values, int side, double inner, double outer) {
  std::vector<double> ring;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double square = std::norm(place_of(i, side));
    if (square >= inner * inner && square < outer * outer && !std::isnan(values[i])) {
      ring.push_back(values[i]);
    }
  }
  return ring;
}

/// An indent is round, so a gap takes a value from another direction, a little further in with every try.
std::vector<float> without_gaps(const std::vector<float>& values, int side) {
  const std::complex<double> next_try = std::polar(0.997, 2.4);
  std::vector<float> filled = values;
  for (std::size_t i = 0; i < filled.size(); ++i) {
    std::complex<double> place = place_of(i, side);
    for (int tries = 0; std::isnan(filled[i]) && tries < 2000; ++tries) {
      place *= next_try;
      if (std::max(std::abs(place.real()), std::abs(place.imag())) < 0.5) {
        const auto pixel = [&](double share) { return static_cast<int>((share + 0.5) * side); };
        filled[i] = values[pixel(place.imag()) * side + pixel(place.real())];
      }
    }
  }
  return filled;
}

double bottom_um(const std::vector<float>& heights_um, int side, double diameter_share) {
  const std::vector<double> inside = ring_of(heights_um, side, 0.0, 0.5 * diameter_share);
  return inside.empty() ? 0.0 : quantile(inside, 0.02);
}

}  // namespace

void ImageFrame::widen_for(const IndentView& view) {
  width_um = std::max(width_um, frame_in_diameters * view.diameter_um);
  if (view.kind != IndentView::Kind::photo) {
    constexpr double diameter_share = 1.0 / IndentView::diameters_across;
    low_um = std::min(low_um, 1.1 * bottom_um(view.values, IndentView::side, diameter_share));
    high_um = std::max(high_um, 1.1 * quantile(ring_of(view.values, IndentView::side, 0.0, 0.5), 0.99));
  }
}

FramedImage framed(const IndentView& view, const ImageFrame& frame) {
  const int side = view.kind == IndentView::Kind::photo ? 200 : 170;
  if (view.diameter_um > 0.8 * frame.width_um) {
    throw Refusal({.file = view.source,
                   .problem = "the indent is larger than any that the model was trained on",
                   .cure = "check the pixel size and the force, or use --method bayes"});
  }
  const std::vector<float> seen = view.resampled(frame.width_um, side);
  FramedImage image{view.kind, side, frame, view.diameter_um, without_gaps(seen, side)};
  const double wanted_um = std::min(frame.width_um, view.width_um());
  const auto is_known = [](float value) { return !std::isnan(value); };
  if (std::ranges::count_if(seen, is_known) < least_seen_share * std::pow(side * wanted_um / frame.width_um, 2) ||
      !std::ranges::all_of(image.values, is_known)) {
    throw Refusal({.file = view.source,
                   .problem = fmt::format("the image shows too little of the {:.0f} um square about the indent that "
                                          "the paper's network reads",
                                          wanted_um),
                   .cure = "use a lower magnification, or --method bayes"});
  }
  if (view.kind != IndentView::Kind::photo) {
    // The far surface may not be in the image, so the level comes from what every image shows.
    const auto level_um = static_cast<float>(median(ring_of(image.values, side, 0.46, 0.5)));
    std::ranges::for_each(image.values, [&](float& height_um) { height_um -= level_um; });
  }
  return image;
}

std::vector<Trait> traits_of(const FramedImage& image) {
  const double diameter_share = image.diameter_um / image.frame.width_um;
  std::vector<Trait> traits{{std::log(image.diameter_um), 0.03, "the indent's size"}};
  if (image.kind != IndentView::Kind::photo) {
    const double depth_um = -bottom_um(image.values, image.side, diameter_share);
    traits.push_back({std::log(std::pow(image.diameter_um, 2) / depth_um), 0.05, "the indent's depth for its size"});
    return traits;
  }
  const std::vector<double> inside = ring_of(image.values, image.side, 0.0, 0.47 * diameter_share);
  const std::vector<double> outside = ring_of(image.values, image.side, 0.53 * diameter_share, 1.0);
  const double half_tone = 0.5 * (quantile(inside, 0.1) + median(outside));
  const auto is_dark = [&](double brightness) { return brightness < half_tone; };
  const auto pixels = static_cast<double>(image.values.size());
  traits.push_back(
      {std::ranges::count_if(inside, std::not_fn(is_dark)) / pixels, 0.005, "the bright area inside the indent"});
  traits.push_back({std::ranges::count_if(outside, is_dark) / pixels, 0.01, "the dark area around the indent"});
  return traits;
}

}  // namespace sheetlab::indentation
