#include "io/frame_labels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/strings.hpp"
#include "io/table.hpp"

namespace sheetlab::io {

std::map<std::string, SpecimenLabels> read_frame_labels(const File& file) {
  const Table table = read_table(
      file,
      {.is_header =
           [](const Table& one) { return one.has("specimen") && one.has("stage frame") && one.has("phase label"); },
       .expected = "specimen, stage and phase",
       .text_columns = "specimen phase label"});
  std::map<std::string, SpecimenLabels> labels;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string phase = lower_case(table.find("phase label")->texts[row]);
    const double stage = table.numbers(*table.find("stage frame"))[row];
    if (!is_one_of(phase, "homogeneous transition diffuse necking local fracture crack") || !(std::abs(stage) < 1e9)) {
      table.fail(table.lines[row], fmt::format("the row has no stage, or '{}' is no phase", phase),
                 "write homogeneous, transition or necking");
    }
    const FrameLabel label = phase == "homogeneous"                   ? FrameLabel::homogeneous
                             : is_one_of(phase, "transition diffuse") ? FrameLabel::transition
                                                                      : FrameLabel::necking;
    SpecimenLabels& specimen =
        labels.try_emplace(table.find("specimen")->texts[row], SpecimenLabels{table.lines[row]}).first->second;
    const auto place = specimen.by_stage.emplace(std::lround(stage), label).first;
    if (place->second != label || (place != specimen.by_stage.begin() && std::prev(place)->second > label) ||
        (std::next(place) != specimen.by_stage.end() && std::next(place)->second < label)) {
      table.fail(table.lines[row], "the phase contradicts another row of this specimen",
                 "phases run from homogeneous to necking and never back");
    }
  }
  return labels;
}

}  // namespace sheetlab::io
