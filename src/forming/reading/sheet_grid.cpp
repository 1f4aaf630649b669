#include "forming/reading/sheet_grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/fields.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
namespace {

constexpr std::size_t fewest_points = 30;
constexpr double least_length_mm = 12.0;
constexpr int least_width_points = 5;
constexpr double least_pitch_mm = 0.02;
constexpr double largest_pitch_mm = 3.0;
constexpr double usual_section_spacing_mm = 2.0;

/// -1 between two places. Most grids have a step of 1, and need no division.
int place_of(int offset, int step) { return step == 1 ? offset : offset % step == 0 ? offset / step : -1; }

DicStage undeformed(DicStage stage) {
  for (std::size_t i = 0; i < stage.displacements_mm.size(); ++i) {
    DicStage::Facet& facet = stage.facets[i];
    std::ranges::transform(facet.position_mm, stage.displacements_mm[i], facet.position_mm.begin(), std::minus());
    facet.major = facet.minor = 0.0F;
  }
  return stage;
}

}  // namespace

SheetGrid::SheetGrid(const DicStage& first, std::filesystem::path source) : source_(std::move(source)) {
  if (first.facets.size() < fewest_points) {
    fail(fmt::format("only {} points are valid", first.facets.size()), "export a full field");
  }
  const DicStage reference = undeformed(first);
  if (first.layout == DicStage::Layout::scattered) {
    shape_ = scattered_.emplace(reference, source_).shape();
  } else {
    follow_indices(reference);
  }
  StrainFrame frame = resample(reference);
  if (!scattered_) {
    if (first.strains != DicStage::Strains::true_strain) {
      std::ranges::fill(frame.major, 0.0F);
      std::ranges::fill(frame.minor, 0.0F);
    }
    shape_.pitch_y_mm = pitch_mm(frame, shape_.columns);
    shape_.pitch_x_mm = shape_.columns > 1 ? pitch_mm(frame, 1) : usual_section_spacing_mm;
  }
  reference_mm_ = std::move(frame.positions_mm);
  check_size();
}

void SheetGrid::follow_indices(const DicStage& first) {
  const auto [left, right] = std::ranges::minmax(first.facets, {}, &DicStage::Facet::column);
  const auto [top, bottom] = std::ranges::minmax(first.facets, {}, &DicStage::Facet::row);
  first_index_ = {left.column, top.row};
  // Indices may be pixels, several apart.
  for (const DicStage::Facet& facet : first.facets) {
    index_step_ = {std::gcd(index_step_.x, facet.column - left.column), std::gcd(index_step_.y, facet.row - top.row)};
  }
  index_step_ = {std::max(index_step_.x, 1), std::max(index_step_.y, 1)};
  shape_ = {.columns = (right.column - left.column) / index_step_.x + 1,
            .rows = (bottom.row - top.row) / index_step_.y + 1,
            .coverage = first.layout == DicStage::Layout::section ? Coverage::sections : Coverage::field};
  if (static_cast<double>(shape_.columns) * shape_.rows > 10.0 * static_cast<double>(first.facets.size())) {
    fail("the valid facets do not fill a grid", "export a full field with evenly spaced indices");
  }
}

/// The first stage may be strained already; that is taken out as far as its change of area goes.
double SheetGrid::pitch_mm(const StrainFrame& first, int stride) const {
  std::vector<double> distances;
  for (std::size_t node = 0; node + stride < first.major.size(); ++node) {
    const double distance = distance_mm(first.positions_mm[node], first.positions_mm[node + stride]);
    if (std::isfinite(distance) && (stride > 1 || shape_.columns == 1 || (node + 1) % shape_.columns != 0)) {
      distances.push_back(distance * std::exp(-(first.major[node] + first.minor[node]) / 2.0));
    }
  }
  return distances.empty() ? 0.0 : median(std::move(distances));
}

void SheetGrid::check_size() const {
  const auto [columns, rows, pitch_x, pitch_y] =
      std::tie(shape_.columns, shape_.rows, shape_.pitch_x_mm, shape_.pitch_y_mm);
  const bool is_field = shape_.coverage == Coverage::field;
  const auto is_usable = [](double pitch) { return pitch >= least_pitch_mm && pitch <= largest_pitch_mm; };
  if (!is_usable(pitch_y) || !(is_field ? is_usable(pitch_x) : pitch_x > 0.0) ||
      std::max(is_field ? pitch_x * columns : 0.0, pitch_y * rows) < least_length_mm ||
      (is_field && std::min(columns, rows) < least_width_points)) {
    fail(fmt::format("the field is {} by {} points, {:.3g} by {:.3g} mm apart", columns, rows, pitch_x, pitch_y),
         fmt::format("check the unit of the coordinates; a neck needs a field {:g} mm long and {} points wide, and a "
                     "pitch of {:g} to {:g} mm",
                     least_length_mm, least_width_points, least_pitch_mm, largest_pitch_mm));
  }
}

StrainFrame SheetGrid::by_index(const DicStage& stage) const {
  StrainFrame frame = lost_frame(shape_);
  for (const DicStage::Facet& facet : stage.facets) {
    const int column = place_of(facet.column - first_index_.x, index_step_.x);
    const int row = place_of(facet.row - first_index_.y, index_step_.y);
    if (column < 0 || column >= shape_.columns || row < 0 || row >= shape_.rows) {
      continue;
    }
    const int node = row * shape_.columns + column;
    if (!std::isnan(frame.major[node]) && frame.major[node] != facet.major) {
      fail(fmt::format("stage {} has two values for facet ({}, {})", stage.stage.value_or(0), facet.column, facet.row),
           "export one surface a file");
    }
    frame.major[node] = facet.major;
    frame.minor[node] = facet.minor;
    frame.positions_mm[node] = facet.position_mm;
  }
  return frame;
}

StrainFrame SheetGrid::resample(const DicStage& stage) const {
  StrainFrame frame = scattered_ ? scattered_->resample(stage) : by_index(stage);
  frame.stage = stage.stage.value_or(0);
  frame.time_s = stage.time_s.value_or(0.0);
  return frame;
}

void SheetGrid::fail(std::string problem, std::string cure) const {
  throw InputError({.file = source_, .problem = std::move(problem), .cure = std::move(cure)});
}

}  // namespace sheetlab::forming
