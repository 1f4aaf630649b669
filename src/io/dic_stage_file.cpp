#include "io/dic_stage_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
using measurement::DicStage;
namespace {

constexpr std::string_view major_names = "major_strain major";
constexpr std::string_view minor_names = "minor_strain minor";
constexpr double largest_index = 4000.0;
constexpr double largest_true_strain = 2.0;

const TableFormat& stage_format() {
  static const TableFormat format{
      .is_header =
          [](const Table& table) {
            return table.has("index_x") && table.has("index_y") && table.has(major_names) && table.has(minor_names);
          },
      .expected = "index_x, index_y, x [mm], y [mm], z [mm], major strain [log] and minor strain [log]"};
  return format;
}

[[noreturn]] void fail(const Table& table, long line, std::string problem, std::string cure) {
  throw InputError({.file = table.file, .line = line, .problem = std::move(problem), .cure = std::move(cure)});
}

/// The number in a note such as "# Time: 1.5 s", converted to `unit` if there is one.
std::optional<double> noted(const Table& table, std::string_view key, std::string_view unit) {
  for (const Note& note : table.notes) {
    // A spreadsheet quotes a note and pads it with separators.
    const std::size_t first = note.text.find_first_not_of("#\" \t");
    const std::size_t colon = note.text.find(':');
    if (colon == std::string::npos || lower_case(trim(note.text.substr(first, colon - first))) != key) {
      continue;
    }
    const std::string_view value =
        trim(std::string_view(note.text).substr(0, note.text.find_last_not_of(",;|\" \t") + 1).substr(colon + 1));
    const std::size_t end = std::min(value.find_first_not_of("0123456789.,+-eE"), value.size());
    const auto number = parse_number(value.substr(0, end));
    const auto factor = unit.empty() ? 1.0 : unit_factor(trim(value.substr(end)), unit);
    if (!number || !factor || *number < 0.0 || *number > 1e12) {
      fail(table, note.line, fmt::format("cannot read the {} '{}'", key, value),
           fmt::format("write it like '{}'", trim(fmt::format("# {}: 1 {}", key, unit))));
    }
    return *number * *factor;
  }
  return std::nullopt;
}

/// Volume constancy ties the thickness reduction to the other two strains, differently in each measure.
std::optional<StrainMeasure> measure_by_thinning(const Table& table, const Column& major, const Column& minor,
                                                 double scale) {
  const Column* thinning = table.find("thickness_reduction thinning");
  if (thinning == nullptr || thinning->unit != major.unit) {
    return std::nullopt;
  }
  bool compared = false;
  double log_misfit = 0.0;
  double engineering_misfit = 0.0;
  for (std::size_t row = 0; row < table.rows(); row += 1 + table.rows() / 200) {
    const double first = major.values[row] * scale;
    const double second = minor.values[row] * scale;
    const double third = thinning->values[row] * scale;
    if (std::isfinite(first + second + third) && second > -1.0) {
      compared = true;
      log_misfit += std::abs(first + second - third);
      engineering_misfit += std::abs(1.0 - 1.0 / ((1.0 + first) * (1.0 + second)) - third);
    }
  }
  if (!compared) {
    return std::nullopt;
  }
  // Where both fit, the strains are too small for the measure to matter.
  if (log_misfit <= engineering_misfit / 4.0 || std::max(log_misfit, engineering_misfit) < 0.02) {
    return StrainMeasure::log;
  }
  return engineering_misfit <= log_misfit / 4.0 ? std::optional(StrainMeasure::engineering) : std::nullopt;
}

struct StrainScale {
  StrainMeasure measure = StrainMeasure::log;
  double to_ratio = 1.0;
  std::string assumption;

  [[nodiscard]] float true_strain(double written) const {
    const auto ratio = static_cast<float>(written * to_ratio);
    return measure == StrainMeasure::log           ? ratio
           : measure == StrainMeasure::engineering ? std::log(1.0F + ratio)
                                                   : std::log(1.0F + 2.0F * ratio) / 2.0F;
  }
};

StrainScale strain_scale(const Table& table, const Column& major, const Column& minor,
                         std::optional<StrainMeasure> stated) {
  const std::string unit = lower_case(major.unit);
  const bool says_log = is_one_of(unit, "log log. ln true");
  const auto factor = says_log || unit.empty() ? 1.0 : unit_factor(unit, "1");
  if (!factor || unit != lower_case(minor.unit)) {
    fail(table, table.header_line, fmt::format("the strains have the units '{}' and '{}'", major.unit, minor.unit),
         "give both in [log] or in [%]");
  }
  if (says_log && stated && stated != StrainMeasure::log) {
    fail(table, table.header_line, "the file says that its strains are logarithmic", "leave out --strain-measure");
  }
  if (says_log || stated) {
    return {stated.value_or(StrainMeasure::log), *factor};
  }
  if (const auto measure = measure_by_thinning(table, major, minor, *factor)) {
    return {*measure, *factor};
  }
  if (unit != "%") {
    fail(table, table.header_line, "the file does not say which strain measure it holds",
         "give --strain-measure log, engineering or green");
  }
  return {StrainMeasure::engineering, *factor,
          "strains in % were taken as engineering strains; if they are not, give --strain-measure"};
}

std::vector<double> coordinate_mm(const Table& table, std::string_view name) {
  const Column* column = table.find(name, "mm");
  if (column == nullptr) {
    fail(table, table.header_line, fmt::format("there is no column '{} [mm]'", name),
         "export the coordinates too; they give the size of the facets");
  }
  return table.values_in(*column, "mm");
}

}  // namespace

std::optional<StrainMeasure> strain_measure_named(const std::string& name) {
  if (name.empty()) {
    return std::nullopt;
  }
  if (!is_one_of(name, "log engineering green")) {
    throw InputError(
        {.problem = "there is no strain measure '" + name + "'", .cure = "take log, engineering or green"});
  }
  return name == "log" ? StrainMeasure::log : name == "green" ? StrainMeasure::green : StrainMeasure::engineering;
}

bool is_dic_stage(const File& file) { return has_table(file, stage_format()); }

DicStageFile read_dic_stage(const File& file, std::optional<StrainMeasure> stated) {
  const Table table = read_table(file, stage_format());
  const Column& major = *table.find(major_names);
  const Column& minor = *table.find(minor_names);
  const StrainScale scale = strain_scale(table, major, minor, stated);
  const std::vector<double>& columns = table.find("index_x")->values;
  const std::vector<double>& rows = table.find("index_y")->values;
  const std::array place{coordinate_mm(table, "x"), coordinate_mm(table, "y"), coordinate_mm(table, "z")};

  DicStageFile read{.stage = {.time_s = noted(table, "time", "s"), .thickness_mm = noted(table, "thickness", "mm")},
                    .rows = table.rows(),
                    .assumption = scale.assumption};
  if (const auto stage = noted(table, "stage", "")) {
    read.stage.stage = std::lround(*stage);
  }
  std::vector<DicStage::Facet>& facets = read.stage.facets;
  facets.reserve(table.rows());
  std::size_t implausible = 0;
  std::size_t swapped = 0;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const double index : {columns[row], rows[row]}) {
      if (!(std::abs(index) <= largest_index) || index != static_cast<int>(index)) {
        fail(table, table.lines[row], fmt::format("{:g} is no facet index", index),
             fmt::format("indices are whole numbers up to {:g}", largest_index));
      }
    }
    const DicStage::Facet facet{.column = static_cast<int>(columns[row]),
                                .row = static_cast<int>(rows[row]),
                                .position_mm = {static_cast<float>(place[0][row]), static_cast<float>(place[1][row]),
                                                static_cast<float>(place[2][row])},
                                .major = scale.true_strain(major.values[row]),
                                .minor = scale.true_strain(minor.values[row])};
    if (std::abs(facet.major) > largest_true_strain || std::abs(facet.minor) > largest_true_strain) {
      ++implausible;
    } else if (std::isfinite(facet.major + facet.minor + facet.position_mm[0] + facet.position_mm[1] +
                             facet.position_mm[2])) {
      swapped += static_cast<std::size_t>(facet.major < facet.minor - 0.01F);
      facets.push_back(facet);
    }
  }
  if (implausible > table.rows() / 4) {
    fail(table, table.header_line, "the true strains exceed 2", "if they are in per cent, write [%] in the header");
  }
  if (swapped > table.rows() / 4) {
    fail(table, table.header_line, "the major strain lies below the minor strain", "check the columns' names");
  }
  return read;
}

std::string dic_stage_text(const DicStage& stage) {
  std::string text = fmt::format(
      "# Stage: {}\n# Time: {:.4f} s\n# Thickness: {:g} mm\n"
      "index_x,index_y,x [mm],y [mm],z [mm],major strain [log],minor strain [log],thickness reduction [log]\n",
      stage.stage.value_or(0), stage.time_s.value_or(0.0), stage.thickness_mm.value_or(0.0));
  // Rounding first and printing the shortest form is several times faster than a fixed precision.
  const auto rounded = [](float value, float steps) { return std::rint(value * steps) / steps + 0.0F; };
  for (const DicStage::Facet& facet : stage.facets) {
    std::array<char, 160> row{};
    const auto& [x, y, z] = facet.position_mm;
    text.append(row.data(),
                fmt::format_to(row.data(), FMT_COMPILE("{},{},{},{},{},{},{},{}\n"), facet.column, facet.row,
                               rounded(x, 1e3F), rounded(y, 1e3F), rounded(z, 1e3F), rounded(facet.major, 1e5F),
                               rounded(facet.minor, 1e5F), rounded(facet.major + facet.minor, 1e5F)));
  }
  return text;
}

}  // namespace sheetlab::io
