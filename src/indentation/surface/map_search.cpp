#include "indentation/surface/map_search.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "indentation/surface/levelling.hpp"

namespace sheetlab::indentation {
using measurement::HeightMap;
namespace {

constexpr int most_cells_a_side = 250;

/// Each cell is the median of up to 5 x 5 points around it, so spikes and small holes are gone.
cv::Mat1f coarse_copy(const HeightMap& map, int stride) {
  cv::Mat1f coarse((map.rows - 1) / stride + 1, (map.columns - 1) / stride + 1);
  const int step = std::max(stride / 4, 1);
  std::vector<float> near;
  for (int row = 0; row < coarse.rows; ++row) {
    for (int column = 0; column < coarse.cols; ++column) {
      near.clear();
      for (int y = row * stride - 2 * step; y <= row * stride + 2 * step; y += step) {
        for (int x = column * stride - 2 * step; x <= column * stride + 2 * step; x += step) {
          if (x >= 0 && y >= 0 && x < map.columns && y < map.rows && !std::isnan(map.at(x, y))) {
            near.push_back(map.at(x, y));
          }
        }
      }
      const auto middle = near.begin() + std::ssize(near) / 2;
      std::nth_element(near.begin(), middle, near.end());
      coarse(row, column) = near.size() >= 5 ? *middle : NAN;
    }
  }
  return coarse;
}

/// The median rise from a cell to the one half the map further on. An indent hardly shifts it.
double median_slope_along_rows(const cv::Mat1f& cells) {
  const int span = cells.cols / 2;
  std::vector<double> slopes;
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column + span < cells.cols; ++column) {
      if (const double slope = (cells(row, column + span) - cells(row, column)) / span; !std::isnan(slope)) {
        slopes.push_back(slope);
      }
    }
  }
  return slopes.empty() ? 0.0 : median(std::move(slopes));
}

/// Returns the slopes it took out, per cell.
cv::Vec2d flatten(cv::Mat1f& cells, const std::string& source) {
  const cv::Vec2d slopes(median_slope_along_rows(cells), median_slope_along_rows(cells.t()));
  std::vector<double> heights;
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column < cells.cols; ++column) {
      cells(row, column) -= static_cast<float>(slopes[0] * column + slopes[1] * row);
      if (!std::isnan(cells(row, column))) {
        heights.push_back(cells(row, column));
      }
    }
  }
  if (heights.size() < 100) {
    refuse_for_lack_of_indent(source);
  }
  cells -= quantile(std::move(heights), 0.6);
  return slopes;
}

struct Hollow {
  cv::Point2d centre;
  int cells = 0;
  double volume = 0.0;
  double depth_um = 0.0;
  bool touches_border = false;
};

/// The connected regions below half the greatest depth, the largest first. A lost wall counts to its region.
std::vector<Hollow> hollows_in(const cv::Mat1f& cells) {
  cv::Mat1f heights = cells.clone();
  cv::patchNaNs(heights, 0.0);
  double lowest = 0.0;
  cv::minMaxLoc(heights, &lowest);
  const cv::Mat1b is_low = heights < lowest / 2;
  cv::Mat1b is_inside = is_low.clone();
  std::ranges::transform(cells, is_low, is_inside.begin(),
                         [](float z, uchar low) { return std::isnan(z) ? 255 : low; });
  cv::Mat1i labels;
  std::vector<Hollow> hollows(cv::connectedComponents(is_inside, labels, 4));
  for (int row = 0; row < cells.rows; ++row) {
    for (int column = 0; column < cells.cols; ++column) {
      Hollow& hollow = hollows[labels(row, column)];
      hollow.centre += cv::Point2d(column, row);
      ++hollow.cells;
      hollow.touches_border |= row == 0 || column == 0 || row == cells.rows - 1 || column == cells.cols - 1;
      if (is_low(row, column) != 0) {
        hollow.volume -= heights(row, column);
        hollow.depth_um = std::max<double>(hollow.depth_um, -heights(row, column));
      }
    }
  }
  std::erase_if(hollows, [](const Hollow& hollow) { return hollow.volume <= 0.0; });
  for (Hollow& hollow : hollows) {
    hollow.centre /= hollow.cells;
  }
  std::ranges::sort(hollows, std::greater(), &Hollow::volume);
  return hollows;
}

}  // namespace

MapPose find_indent(const HeightMap& map) {
  if (std::min(map.columns, map.rows) < 16) {
    refuse_for_lack_of_indent(map.source);
  }
  const int stride =
      std::clamp(std::max(map.columns, map.rows) / most_cells_a_side + 1, 1, std::min(map.columns, map.rows) / 16);
  cv::Mat1f cells = coarse_copy(map, stride);
  const cv::Vec2d slopes = flatten(cells, map.source);
  std::vector<Hollow> hollows = hollows_in(cells);
  if (hollows.empty()) {
    refuse_for_lack_of_indent(map.source);
  }
  // In a row of indents the neighbours may reach into the map.
  const double least_volume = 0.3 * hollows.front().volume;
  std::erase_if(hollows, [&](const Hollow& hollow) { return hollow.touches_border || hollow.volume < least_volume; });
  if (hollows.size() != 1) {
    throw Refusal(
        {.file = map.source,
         .problem = hollows.empty() ? "no whole indent lies within the map" : "the map has several hollows alike",
         .cure = "scan or crop to one indent, in the middle of a field three diameters wide"});
  }
  const Hollow& indent = hollows.front();
  const double cell_x_um = stride * map.pitch_x_um;
  const double cell_y_um = stride * map.pitch_y_um;
  return {.x_um = indent.centre.x * cell_x_um,
          .y_um = indent.centre.y * cell_y_um,
          .tilt_x = slopes[0] / cell_x_um,
          .tilt_y = slopes[1] / cell_y_um,
          // Half way down, a shallow cap has half its area.
          .radius_um = std::sqrt(2.0 * indent.cells * cell_x_um * cell_y_um / std::numbers::pi),
          .depth_um = indent.depth_um};
}

}  // namespace sheetlab::indentation
