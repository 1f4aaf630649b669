#include <algorithm>
#include <unordered_set>

#include "core/series.hpp"
#include "core/units.hpp"
#include "io/binary.hpp"
#include "io/columns.hpp"
#include "io/scans/formats.hpp"

namespace sheetlab::io {
using measurement::HeightMap;
namespace {

constexpr std::size_t fewest_matrix_columns = 16;
constexpr std::size_t most_grid_lines = 30'000;

constexpr std::string_view x_names = "x x_position";
constexpr std::string_view y_names = "y y_position";
constexpr std::string_view z_names = "z height höhe z_position";

/// Named columns, or else bare numbers.
TableFormat height_format(const File& file) {
  const TableFormat named{
      .is_header = [](const Table& table) { return table.has(x_names) && table.has(y_names) && table.has(z_names); }};
  return has_table(file, named)
             ? named
             : TableFormat{.expected = "x, y and z, or a matrix of heights; or give .al3d, X3P or SDF"};
}

bool is_matrix(const Table& table) { return table.columns.size() >= fewest_matrix_columns && !table.has("x y z"); }

/// The columns x, y and z: by name, or else the only three.
std::array<Quantity, 3> xyz_layout(const Table& table, const std::string& unit) {
  std::array<Quantity, 3> layout{Quantity{.role = "x", .names = x_names}, Quantity{.role = "y", .names = y_names},
                                 Quantity{.role = "z", .names = z_names}};
  for (std::size_t i = 0; i < layout.size(); ++i) {
    layout[i].unit = "um";
    layout[i].unit_option = "--map-unit";
    if (table.columns.size() == 3 && table.columns[i].title.empty()) {
      layout[i].chosen_column = std::to_string(i + 1);
    }
    layout[i].chosen_unit = layout[i].is_in(table) && layout[i].in(table).unit.empty() ? unit : "";
  }
  return layout;
}

struct GridAxis {
  double first_um = 0.0;
  double pitch_um = 0.0;
  double count = 0.0;

  [[nodiscard]] double place_of(double at_um) const { return (at_um - first_um) / pitch_um; }
};

GridAxis grid_axis(const Table& table, const std::vector<double>& coordinates_um) {
  const auto fail_as_irregular = [&] {
    table.fail(table.header_line, "the points do not lie on a regular grid", "export the scan as a grid along x and y");
  };
  std::unordered_set<double> distinct;
  for (const double at_um : coordinates_um) {
    if (distinct.insert(at_um).second && distinct.size() > most_grid_lines) {
      fail_as_irregular();
    }
  }
  if (distinct.size() < 2) {
    fail_as_irregular();
  }
  std::vector<double> lines_um(distinct.begin(), distinct.end());
  std::ranges::sort(lines_um);
  std::vector<double> gaps_um(lines_um.size() - 1);
  std::transform(lines_um.begin() + 1, lines_um.end(), lines_um.begin(), gaps_um.begin(), std::minus());
  // Coordinates are rounded, so count the steps gap by gap.
  const double usual_um = median(gaps_um);
  double steps = 0.0;
  for (const double gap_um : gaps_um) {
    steps += std::round(gap_um / usual_um);
  }
  const GridAxis axis{lines_um.front(), (lines_um.back() - lines_um.front()) / steps, steps + 1.0};
  for (const double at_um : lines_um) {
    if (std::abs(std::remainder(axis.place_of(at_um), 1.0)) > 0.25) {
      fail_as_irregular();
    }
  }
  return axis;
}

HeightMap from_xyz(const File& file, const Table& table, const HeightMapOptions& options) {
  const auto layout = xyz_layout(table, options.unit);
  std::vector<double> x_um = layout[0].values(table);
  std::vector<double> y_um = layout[1].values(table);
  std::vector<double> z_um = layout[2].values(table);
  // A point without a height still marks its place in the grid.
  std::ranges::replace_if(
      z_um, [](double height_um) { return std::isnan(height_um); }, INFINITY);
  drop_incomplete_rows({&x_um, &y_um, &z_um});
  const GridAxis x = grid_axis(table, x_um);
  const GridAxis y = grid_axis(table, y_um);
  HeightMapBuilder builder(file, {x.count, y.count, x.pitch_um, y.pitch_um});
  if (builder.size() > 5 * table.rows()) {
    table.fail(table.header_line, "the points fill under a fifth of their grid",
               "export the scan as a grid along x and y");
  }
  std::vector<double> heights_um(builder.size(), no_height);
  for (std::size_t i = 0; i < z_um.size(); ++i) {
    heights_um[std::lround(y.place_of(y_um[i])) * std::lround(x.count) + std::lround(x.place_of(x_um[i]))] = z_um[i];
  }
  for (const double height_um : heights_um) {
    builder.add(height_um);
  }
  return std::move(builder).finish();
}

bool rises_evenly(const std::vector<double>& values) {
  const double step = (values.back() - values[1]) / static_cast<double>(values.size() - 2);
  for (std::size_t i = 2; i < values.size(); ++i) {
    if (!(std::abs(values[i] - values[i - 1] - step) < 0.1 * std::abs(step))) {
      return false;
    }
  }
  return true;
}

/// Some programs frame a matrix with its coordinates, and leave the corner empty.
bool has_coordinate_frame(const Table& table) {
  std::vector<double> first_row;
  for (const Column& column : table.columns) {
    first_row.push_back(column.values.front());
  }
  return table.rows() > 2 && std::isnan(first_row.front()) && rises_evenly(first_row) &&
         rises_evenly(table.columns.front().values);
}

HeightMap from_matrix(const File& file, const Table& table, const HeightMapOptions& options) {
  const auto factor = unit_factor(options.unit, "um");
  if (!factor || !(options.pitch_um > 0.0)) {
    table.fail(table.header_line, "a matrix of heights states neither its spacing nor its unit",
               "give --map-pitch in um, and --map-unit as one of " + units_like("um"));
  }
  const std::size_t first = has_coordinate_frame(table) ? 1 : 0;
  HeightMapBuilder builder(file, {static_cast<double>(table.columns.size() - first),
                                  static_cast<double>(table.rows() - first), options.pitch_um, options.pitch_um});
  for (std::size_t row = first; row < table.rows(); ++row) {
    for (std::size_t column = first; column < table.columns.size(); ++column) {
      builder.add(table.columns[column].values[row] * *factor);
    }
  }
  return std::move(builder).finish();
}

}  // namespace

HeightMap read_height_text(const File& file, const HeightMapOptions& options) {
  const Table table = read_table(file, height_format(file));
  return is_matrix(table) ? from_matrix(file, table, options) : from_xyz(file, table, options);
}

bool has_height_text(const File& file) {
  const std::optional<Table> table = preview_table(file, height_format(file));
  if (!table || is_matrix(*table)) {
    return table.has_value();
  }
  const auto layout = xyz_layout(*table, "");
  if (!std::ranges::all_of(layout, [&](const Quantity& axis) { return axis.is_in(*table); })) {
    return false;
  }
  // On a grid both coordinates repeat. Along a line one of them never does.
  return std::all_of(layout.begin(), layout.begin() + 2, [&](const Quantity& axis) {
    const std::vector<double>& values = axis.in(*table).values;
    return 2 * std::unordered_set<double>(values.begin(), values.end()).size() <= values.size();
  });
}

}  // namespace sheetlab::io
