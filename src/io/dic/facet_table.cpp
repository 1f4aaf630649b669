// A row for each facet of a grid: its indices, its position and mostly its principal strains.
#include <fmt/core.h>

#include "core/units.hpp"
#include "io/dic/dialects.hpp"

namespace sheetlab::io::dic {
namespace {

/// Volume constancy ties the thickness reduction to the other two strains, differently in each measure.
std::optional<measurement::StrainScale> scale_by_thinning(const Table& table, const Column& major,
                                                          const Column& minor) {
  const Column* thinning = table.find("thickness_reduction thinning");
  const auto factor = unit_factor(major.unit, "1");
  if (thinning == nullptr || thinning->unit != major.unit || !factor) {
    return std::nullopt;
  }
  bool compared = false;
  double log_misfit = 0.0;
  double engineering_misfit = 0.0;
  for (std::size_t row = 0; row < table.rows(); row += 1 + table.rows() / 200) {
    const double first = major.values[row] * *factor;
    const double second = minor.values[row] * *factor;
    const double third = thinning->values[row] * *factor;
    if (std::isfinite(first + second + third) && second > -1.0) {
      compared = true;
      log_misfit += std::abs(first + second - third);
      engineering_misfit += std::abs(1.0 - 1.0 / ((1.0 + first) * (1.0 + second)) - third);
    }
  }
  // Where both fit, the strains are too small for the measure to matter.
  const bool is_log = log_misfit <= engineering_misfit / 4.0 || std::max(log_misfit, engineering_misfit) < 0.02;
  if (!compared || !(is_log || engineering_misfit <= log_misfit / 4.0)) {
    return std::nullopt;
  }
  return {{is_log ? StrainMeasure::log : StrainMeasure::engineering, static_cast<float>(*factor)}};
}

std::vector<double> coordinate_mm(const Table& table, std::string_view name) {
  const Column* column = table.find(name, "mm");
  if (column == nullptr) {
    table.fail(table.header_line, fmt::format("there is no column '{} [mm]'", name),
               "export the coordinates too; they give the size of the facets");
  }
  return table.values_in(*column, "mm");
}

}  // namespace

bool is_facet_table(const Table& table) { return table.has("index_x") && table.has("index_y"); }

StageColumns read_facet_table(const Table& table, std::optional<StrainMeasure> stated) {
  StageColumns columns{
      .read = {.stage = {.time_s = noted(table, "time", "s"), .thickness_mm = noted(table, "thickness", "mm")},
               .dialect = "facet table"},
      .column = table.numbers(*table.find("index_x")),
      .row = table.numbers(*table.find("index_y")),
      .position_mm = {coordinate_mm(table, "x"), coordinate_mm(table, "y"), coordinate_mm(table, "z")}};
  if (const auto stage = noted(table, "stage", "")) {
    columns.read.stage.stage = std::lround(*stage);
  }
  const Column* major = table.find(major_strain_names);
  const Column* minor = table.find(minor_strain_names);
  if (major != nullptr && minor != nullptr) {
    take_strains(table, *major, *minor, stated, columns);
    columns.scale = columns.scale ? columns.scale : scale_by_thinning(table, *major, *minor);
  }
  return columns;
}

}  // namespace sheetlab::io::dic
