#include "indentation/surface/palettes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "core/strings.hpp"

namespace sheetlab::indentation {
namespace {

constexpr int levels = 256;

const std::map<std::string, cv::ColormapTypes> opencv_palettes{
    {"cividis", cv::COLORMAP_CIVIDIS}, {"inferno", cv::COLORMAP_INFERNO}, {"jet", cv::COLORMAP_JET},
    {"magma", cv::COLORMAP_MAGMA},     {"parula", cv::COLORMAP_PARULA},   {"plasma", cv::COLORMAP_PLASMA},
    {"turbo", cv::COLORMAP_TURBO},     {"viridis", cv::COLORMAP_VIRIDIS}};

/// One colour channel, linear between knots.
struct Ramp {
  std::vector<double> at;
  std::vector<double> value;
};

const std::map<std::string, std::array<Ramp, 3>> ramp_palettes{
    {"grey", {{{{0, 1}, {0, 1}}, {{0, 1}, {0, 1}}, {{0, 1}, {0, 1}}}}},
    {"hot", {{{{0, 0.375}, {0, 1}}, {{0.375, 0.75}, {0, 1}}, {{0.75, 1}, {0, 1}}}}},
    {"jet-matplotlib",
     {{{{0.35, 0.66, 0.89, 1}, {0, 1, 1, 0.5}},
       {{0.125, 0.375, 0.64, 0.91}, {0, 1, 1, 0}},
       {{0, 0.11, 0.34, 0.65}, {0.5, 1, 1, 0}}}}},
    // Even steps of hue from blue to red.
    {"rainbow", {{{{0.5, 0.75}, {0, 1}}, {{0, 0.25, 0.75, 1}, {0, 1, 1, 0}}, {{0.25, 0.5}, {1, 0}}}}},
    // The same from magenta.
    {"spectrum", {{{{0, 0.2, 0.6, 0.8}, {1, 0, 0, 1}}, {{0.2, 0.4, 0.8, 1}, {0, 1, 1, 0}}, {{0.4, 0.6}, {1, 0}}}}}};

Palette from_opencv(cv::ColormapTypes type) {
  cv::Mat1b greys(1, levels);
  std::iota(greys.begin(), greys.end(), 0);
  cv::Mat3b colours;
  cv::applyColorMap(greys, colours, type);
  cv::cvtColor(colours, colours, cv::COLOR_BGR2RGB);
  return {colours.begin(), colours.end()};
}

Palette from_ramps(const std::array<Ramp, 3>& ramps) {
  Palette colours(levels);
  for (int i = 0; i < levels; ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      colours[i][channel] =
          cv::saturate_cast<uchar>(255.0 * interpolate(ramps[channel].at, ramps[channel].value, i / (levels - 1.0)));
    }
  }
  return colours;
}

}  // namespace

std::vector<std::string> palette_names() {
  std::vector<std::string> names;
  names.reserve(opencv_palettes.size() + ramp_palettes.size());
  for (const auto& [name, type] : opencv_palettes) {
    names.push_back(name);
  }
  for (const auto& [name, ramps] : ramp_palettes) {
    names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

Palette named_palette(const std::string& name) {
  const bool is_reversed = name.ends_with("_r");
  const std::string key = lower_case(name.substr(0, name.size() - (is_reversed ? 2 : 0)));
  if (!opencv_palettes.contains(key) && !ramp_palettes.contains(key)) {
    throw InputError(
        {.problem = fmt::format("the palette '{}' is unknown", name),
         .cure = fmt::format("use one of {}; _r at the end reverses it", fmt::join(palette_names(), ", "))});
  }
  Palette colours =
      opencv_palettes.contains(key) ? from_opencv(opencv_palettes.at(key)) : from_ramps(ramp_palettes.at(key));
  if (is_reversed) {
    std::ranges::reverse(colours);
  }
  return colours;
}

}  // namespace sheetlab::indentation
