#include "indentation/surface/colour_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <unordered_map>

#include "core/errors.hpp"
#include "indentation/photo/pixels.hpp"
#include "indentation/surface/colour_bar.hpp"

namespace sheetlab::indentation {
namespace {

constexpr double farthest_colour = 24.0;  // In steps of 8 bits; JPEG shifts colours by about half of this.
constexpr double least_matching_share = 0.8;
constexpr double largest_mean_distance = 7.0;

int packed(const cv::Vec3b& colour) { return colour[0] << 16 | colour[1] << 8 | colour[2]; }

struct Match {
  float share = 0.0F;  ///< Of the way from the palette's low end to its high end.
  float distance = 0.0F;
};

/// Finds a colour's place in a palette, each colour once.
class PaletteIndex {
 public:
  explicit PaletteIndex(Palette colours) : colours_(std::move(colours)) {}

  Match operator()(const cv::Vec3b& colour) {
    const auto [known, is_new] = known_.try_emplace(packed(colour));
    if (is_new) {
      known->second = search(colour);
    }
    return known->second;
  }

  [[nodiscard]] int levels() const { return std::min(static_cast<int>(colours_.size()), 256); }

 private:
  /// A long bar repeats each colour, and then the middle of them counts.
  [[nodiscard]] Match search(const cv::Vec3b& colour) const {
    int least = 1 << 20;
    std::size_t first = 0;
    std::size_t last = 0;
    for (std::size_t i = 0; i < colours_.size(); ++i) {
      const cv::Vec3i difference = cv::Vec3i(colours_[i]) - cv::Vec3i(colour);
      const int square = difference.dot(difference);
      if (square < least) {
        least = square;
        first = last = i;
      } else if (square == least && last + 1 == i) {
        last = i;
      }
    }
    return {static_cast<float>(first + last) / static_cast<float>(2 * colours_.size() - 2),
            std::sqrt(static_cast<float>(least))};
  }

  Palette colours_;
  std::unordered_map<int, Match> known_;
};

/// The largest patch that is neither the page's plain white, grey or black background, nor the bar.
cv::Rect plot_area(const cv::Mat3b& pixels, const std::optional<ColourBar>& bar) {
  const cv::Vec3b corner = pixels(0, 0);
  const cv::Scalar page(corner[0], corner[1], corner[2]);
  cv::Mat1b is_page;
  cv::inRange(pixels, page - cv::Scalar::all(12), page + cv::Scalar::all(12), is_page);
  const auto [darkest, lightest] = std::minmax({corner[0], corner[1], corner[2]});
  // A grey height map's own surface is no page.
  const bool has_page =
      lightest - darkest < 12 && cv::countNonZero(is_page.row(0)) > 0.98 * pixels.cols && (bar || darkest > 250);
  cv::Mat1b is_plot = has_page ? cv::Mat1b(~is_page) : cv::Mat1b(pixels.size(), 255);
  if (bar) {
    const bool is_upright = bar->place.height > bar->place.width;
    is_plot(is_upright ? cv::Rect(bar->place.x, 0, bar->place.width, pixels.rows)
                       : cv::Rect(0, bar->place.y, pixels.cols, bar->place.height)) = 0;
  }
  // Frames and tick marks are thin.
  cv::morphologyEx(is_plot, is_plot, cv::MORPH_OPEN, cv::Mat1b::ones(5, 5));
  cv::Mat1i labels;
  cv::Mat1i boxes;
  cv::Mat centres;
  cv::Rect largest;
  for (int label = cv::connectedComponentsWithStats(is_plot, labels, boxes, centres) - 1; label > 0; --label) {
    const cv::Rect box(boxes(label, cv::CC_STAT_LEFT), boxes(label, cv::CC_STAT_TOP), boxes(label, cv::CC_STAT_WIDTH),
                       boxes(label, cv::CC_STAT_HEIGHT));
    largest = box.area() > largest.area() ? box : largest;
  }
  return largest;
}

/// How far the colours lie from the palette; infinite if it does not fit.
/// Each colour counts once, so the indent weighs as much as the wide flat surface.
double misfit(const cv::Mat3b& plot, PaletteIndex& index) {
  const int stride = 1 + static_cast<int>(std::sqrt(static_cast<double>(plot.total()) / 10'000));
  std::unordered_map<int, double> distances;
  double count = 0.0;
  double matching = 0.0;
  double sum = 0.0;
  for (int y = 0; y < plot.rows; y += stride) {
    for (int x = 0; x < plot.cols; x += stride) {
      const cv::Vec3b& colour = plot(y, x);
      const double distance = index(colour).distance;
      distances[packed(colour)] = std::min(distance, farthest_colour);
      count += 1.0;
      matching += distance < farthest_colour ? 1.0 : 0.0;
      sum += distance < farthest_colour ? distance : 0.0;
    }
  }
  double mean_by_colour = 0.0;
  for (const auto& [colour, distance] : distances) {
    mean_by_colour += distance / static_cast<double>(distances.size());
  }
  const bool fits = matching > least_matching_share * count && sum < largest_mean_distance * matching &&
                    mean_by_colour < 0.5 * farthest_colour;
  return fits ? mean_by_colour : INFINITY;
}

std::string best_palette(const cv::Mat3b& plot) {
  std::pair<double, std::string> best{INFINITY, "jet"};
  for (const std::string& name : palette_names()) {
    PaletteIndex index(named_palette(name));
    if (const double value = misfit(plot, index); value < best.first) {
      best = {value, name};
    }
  }
  return best.second;
}

/// Heights beyond the scale pile up in its last colour. They become lost points.
bool drop_clipped(std::vector<float>& shares, float end, int levels) {
  const auto within = [=](double steps) { return [=](float share) { return std::abs(share - end) < steps / levels; }; };
  const auto at_end = std::ranges::count_if(shares, within(1.5));
  const auto next = std::ranges::count_if(shares, within(4.5)) - at_end;
  // Spikes end up there too, but are few.
  const bool is_clipped = at_end > 2 * next + std::ssize(shares) / 1000;
  if (is_clipped) {
    std::ranges::replace_if(shares, within(1.5), NAN);
  }
  return is_clipped;
}

}  // namespace

ColourMapReading heights_of(const measurement::Image& image, const ColourScale& scale) {
  const double range_um = scale.high_um - scale.low_um;
  if (!(std::abs(range_um) > 0.0 && scale.pixel_um > 0.0 && std::isfinite(range_um * scale.pixel_um))) {
    throw InputError({.file = image.source,
                      .problem = "a false-colour image needs its scale",
                      .cure = "give the heights at both ends of the colour bar, and the pixel size, in um"});
  }
  const cv::Mat3b pixels = colour_pixels(image);
  const std::optional<ColourBar> bar = find_colour_bar(pixels);
  const cv::Mat3b plot = pixels(plot_area(pixels, bar));
  const bool uses_bar = bar && scale.palette.empty();
  ColourMapReading reading{.palette = uses_bar                ? "colour bar"
                                      : scale.palette.empty() ? best_palette(plot)
                                                              : scale.palette};
  PaletteIndex index(uses_bar ? bar->colours : named_palette(reading.palette));
  if (plot.empty() || std::isinf(misfit(plot, index))) {
    throw Refusal(
        {.file = image.source,
         .problem = uses_bar ? "the colours do not match the colour bar"
                             : "the colours do not follow the palette, or any known one",
         .cure = "export the top view with its colour bar and without shading, or export the heights themselves"});
  }
  if (!uses_bar && scale.palette.empty()) {
    reading.warnings.push_back(
        fmt::format("{} has no colour bar, so its colours were read as the palette '{}'; one that spaces them "
                    "otherwise would bend the profile",
                    image.source, reading.palette));
  }
  std::vector<float> shares(plot.total());
  std::ranges::transform(plot, shares.begin(), [&](const cv::Vec3b& colour) {
    const Match match = index(colour);
    return match.distance < farthest_colour ? match.share : NAN;
  });
  for (const float end : {0.0F, 1.0F}) {
    if (drop_clipped(shares, end, index.levels())) {
      reading.warnings.push_back(fmt::format("{}: heights beyond {:g} um have no colour of their own and were left out",
                                             image.source, scale.low_um + end * range_um));
    }
  }
  std::ranges::for_each(shares, [&](float& share) { share *= static_cast<float>(range_um); });
  reading.map = {.source = image.source,
                 .columns = plot.cols,
                 .rows = plot.rows,
                 .pitch_x_um = scale.pixel_um,
                 .pitch_y_um = scale.pixel_um,
                 .level_um = scale.low_um,
                 .height_um = std::move(shares),
                 .step_um = std::abs(range_um) / (index.levels() - 1)};
  return reading;
}

}  // namespace sheetlab::indentation
