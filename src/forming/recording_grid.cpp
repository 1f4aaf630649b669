#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <opencv2/core.hpp>

#include "core/errors.hpp"
#include "core/series.hpp"
#include "forming/recording.hpp"

namespace sheetlab::forming {
using measurement::DicStage;
namespace {

constexpr double most_values = 3e8;
constexpr double least_field_mm = 12.0;
constexpr double least_pitch_mm = 0.02;
constexpr double largest_pitch_mm = 2.0;

cv::Rect index_bounds(const std::vector<DicStage>& stages) {
  cv::Point low(std::numeric_limits<int>::max(), std::numeric_limits<int>::max());
  cv::Point high = -low;
  for (const DicStage& stage : stages) {
    for (const DicStage::Facet& facet : stage.facets) {
      low = {std::min(low.x, facet.column), std::min(low.y, facet.row)};
      high = {std::max(high.x, facet.column), std::max(high.y, facet.row)};
    }
  }
  return high.x < low.x ? cv::Rect() : cv::Rect(low, high + cv::Point(1, 1));
}

/// The undeformed distance between neighbours one `step` apart. The first stage may be strained already; that is
/// taken out as far as its change of area goes.
double pitch_mm(const DicStage& first, const cv::Rect& bounds, cv::Point step) {
  cv::Mat1i facet_at(bounds.size(), -1);
  for (int i = 0; i < std::ssize(first.facets); ++i) {
    facet_at(cv::Point(first.facets[i].column, first.facets[i].row) - bounds.tl()) = i;
  }
  std::vector<double> distances;
  for (const DicStage::Facet& facet : first.facets) {
    const cv::Point next = cv::Point(facet.column, facet.row) + step;
    if (bounds.contains(next) && facet_at(next - bounds.tl()) >= 0) {
      const auto& [x, y, z] = first.facets[facet_at(next - bounds.tl())].position_mm;
      distances.push_back(std::hypot(x - facet.position_mm[0], y - facet.position_mm[1], z - facet.position_mm[2]) *
                          std::exp(-(facet.major + facet.minor) / 2.0));
    }
  }
  return distances.empty() ? 0.0 : median(std::move(distances));
}

}  // namespace

Recording record_on_grid(std::vector<DicStage> stages, const std::filesystem::path& source) {
  const auto fail = [&](std::string problem, std::string cure) {
    throw InputError({.file = source, .problem = std::move(problem), .cure = std::move(cure)});
  };
  const cv::Rect bounds = index_bounds(stages);
  const std::size_t most_facets =
      std::ranges::max_element(stages, {}, [](const DicStage& stage) { return stage.facets.size(); })->facets.size();
  if (most_facets < 50 || static_cast<std::size_t>(bounds.area()) > 10 * most_facets) {
    fail("the valid facets are too few, or do not fill a grid", "export a full field with consecutive indices");
  }
  if (static_cast<double>(stages.size()) * bounds.area() > most_values) {
    fail("stages times facets exceed 300 million", "export fewer of the early stages");
  }
  const DicStage& first =
      *std::ranges::find_if(stages, [&](const DicStage& stage) { return 2 * stage.facets.size() > most_facets; });
  Recording recording{.sequence = {.columns = bounds.width,
                                   .rows = bounds.height,
                                   .pitch_x_mm = pitch_mm(first, bounds, {1, 0}),
                                   .pitch_y_mm = pitch_mm(first, bounds, {0, 1})},
                      .thickness_mm = first.thickness_mm};
  measurement::StrainSequence& sequence = recording.sequence;
  for (const auto& [pitch, count] :
       {std::pair(sequence.pitch_x_mm, bounds.width), {sequence.pitch_y_mm, bounds.height}}) {
    if (!(pitch >= least_pitch_mm && pitch <= largest_pitch_mm && pitch * count >= least_field_mm)) {
      fail(fmt::format("the field is {} facets of {:.3g} mm across", count, pitch),
           fmt::format(
               "check the unit of the coordinates; a neck needs a field of {:g} mm and a pitch of {:g} to {:g} mm",
               least_field_mm, least_pitch_mm, largest_pitch_mm));
    }
  }
  for (DicStage& stage : stages) {
    const std::vector<float> lost(bounds.area(), std::numeric_limits<float>::quiet_NaN());
    measurement::StrainFrame frame{stage.stage.value_or(0), stage.time_s.value_or(0.0), lost, lost};
    for (const DicStage::Facet& facet : std::exchange(stage.facets, {})) {
      const int point = (facet.row - bounds.y) * bounds.width + facet.column - bounds.x;
      if (!std::isnan(frame.major[point]) && frame.major[point] != facet.major) {
        fail(fmt::format("stage {} has two values for facet ({}, {})", frame.stage, facet.column, facet.row),
             "export one surface a file");
      }
      frame.major[point] = facet.major;
      frame.minor[point] = facet.minor;
    }
    sequence.frames.push_back(std::move(frame));
  }
  return recording;
}

}  // namespace sheetlab::forming
