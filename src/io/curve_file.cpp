#include "io/curve_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/series.hpp"
#include "core/units.hpp"
#include "io/columns.hpp"
#include "io/indenter_exports.hpp"

namespace sheetlab::io {
using measurement::Curve;
namespace {

constexpr std::size_t fewest_points = 5;
constexpr std::string_view test_names =
    "test test_no test_number indent indent_no specimen sample probe proben_nr messung versuch";

struct CurveLayout {
  Quantity force;
  Quantity depth;

  explicit CurveLayout(const CurveColumns& chosen)
      : force{.role = "force",
              .names =
                  "force load standardkraft standard_force kraft prüfkraft pruefkraft test_force test_load "
                  "normal_force normal_load indentation_force indentation_load applied_force applied_load "
                  "load_on_sample normalkraft eindringkraft last fn fz f p",
              .unit = "N",
              .unit_option = "--force-unit",
              .chosen_column = chosen.force_column,
              .chosen_unit = chosen.force_unit},
        depth{.role = "depth",
              .names =
                  "depth eindringtiefe indentation_depth indent_depth penetration_depth penetration "
                  "displacement_into_surface tiefe eindringweg displacement disp indenter_displacement "
                  "indentation pd h standardweg standard_travel travel weg",
              .unit = "um",
              .unit_option = "--depth-unit",
              .chosen_column = chosen.depth_column,
              .chosen_unit = chosen.depth_unit} {}

  [[nodiscard]] TableFormat format() const {
    TableFormat format{.expected = "force [N] and depth [um], or name them with --force-column and --depth-column",
                       .text_columns = std::string(test_names),
                       .has_sections = true};
    if (!force.is_chosen_by_number() || !depth.is_chosen_by_number()) {
      format.is_header = [this](const Table& table) { return force.is_in(table) && depth.is_in(table); };
    }
    return format;
  }
};

/// Rows of one table belong to a new test where its name changes, or where the time starts again.
std::vector<std::size_t> test_ends(const Table& table, const std::vector<double>& time_s) {
  const std::vector<const Column*> labels = table.find_all(test_names);
  const bool has_labels = labels.size() == 1 && !labels.front()->texts.empty();
  std::vector<std::size_t> ends;
  std::size_t start = 0;
  for (std::size_t row = 1; row < table.rows(); ++row) {
    const bool is_renamed =
        has_labels && !labels[0]->texts[row].empty() && labels[0]->texts[row] != labels[0]->texts[start];
    const bool is_restarted = !time_s.empty() &&
                              time_s[row] - time_s[start] < 0.1 * (time_s[row - 1] - time_s[start]) &&
                              time_s[row] < time_s[row - 1];
    if (is_renamed || is_restarted) {
      ends.push_back(start = row);
    }
  }
  ends.push_back(table.rows());
  return ends;
}

Curve tidy(Curve curve, const Table& table, std::size_t first_row) {
  std::vector<std::vector<double>*> series{&curve.force_n, &curve.depth_um};
  if (!curve.time_s.empty()) {
    series.push_back(&curve.time_s);
  }
  drop_incomplete_rows(series);
  if (curve.force_n.size() < fewest_points) {
    table.fail(table.lines[first_row],
               fmt::format("the test that starts here has only {} points", curve.force_n.size()),
               "export the whole curve, in the order of time");
  }
  curve.first_line = table.lines[first_row];
  make_peak_positive(curve.force_n);
  if (correlation(curve.depth_um, curve.force_n) < 0.0) {
    std::ranges::transform(curve.depth_um, curve.depth_um.begin(), std::negate());
  }
  return curve;
}

void add_curves(const Table& table, const CurveLayout& layout, std::vector<Curve>& curves) {
  const std::vector<const Column*> forces = layout.force.all_in(table);
  const std::vector<const Column*> depths = layout.depth.all_in(table);
  const std::vector<const Column*> times =
      table.find_all("time prüfzeit pruefzeit test_time zeit time_on_sample t", "s");
  // Specimens may stand side by side, each with its own pair of columns.
  if (forces.empty() || forces.size() != depths.size() || forces.front() == depths.front()) {
    table.fail(table.header_line, "the force and depth columns do not pair up",
               "choose one of each with --force-column and --depth-column");
  }
  for (std::size_t pair = 0; pair < forces.size(); ++pair) {
    const std::vector<double> force_n = layout.force.values(table, *forces[pair]);
    const std::vector<double> depth_um = layout.depth.values(table, *depths[pair]);
    const Column* time = times.size() == forces.size() ? times[pair] : nullptr;
    // A time of day, or a time without a unit, is of no use and no reason to refuse the curve.
    const bool has_time = time != nullptr && unit_factor(time->unit, "s") && !std::isnan(time->values.front());
    const std::vector<double> time_s = has_time ? table.values_in(*time, "s") : std::vector<double>{};
    std::size_t start = 0;
    for (const std::size_t end : test_ends(table, time_s)) {
      const auto part = [&](const std::vector<double>& all) {
        return all.empty() ? all : std::vector<double>(all.data() + start, all.data() + end);
      };
      curves.push_back(
          tidy({.depth_um = part(depth_um), .force_n = part(force_n), .time_s = part(time_s)}, table, start));
      start = end;
    }
  }
}

}  // namespace

std::vector<Curve> read_curves(const File& file, const CurveColumns& columns) {
  const CurveLayout layout(columns);
  std::vector<Table> tables = read_tables(file, layout.format());
  if (is_fischerscope(tables)) {
    complete_fischerscope(tables, file);
  }
  std::vector<Curve> curves;
  for (const Table& table : tables) {
    check_announced_points(table);
    add_curves(table, layout, curves);
  }
  for (std::size_t i = 0; i < curves.size(); ++i) {
    curves[i].source = file.path.string() + (curves.size() > 1 ? fmt::format(", test {}", i + 1) : "");
  }
  return curves;
}

bool has_curves(const File& file) { return has_table(file, CurveLayout({}).format()); }

}  // namespace sheetlab::io
