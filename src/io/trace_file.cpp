#include "io/trace_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"

namespace sheetlab::io {
namespace {

constexpr std::size_t fewest_points = 10;

const Quantity position{.role = "position",
                        .names =
                            "radius r radial_distance radial_position x x_position position distance lateral "
                            "lateral_position length scan_length profile_length abstand weg messweg länge l",
                        .unit = "um"};
const Quantity height{.role = "height",
                      .names =
                          "height z z_position surface_height profile_height höhe hoehe profilhöhe elevation "
                          "profile profil h y",
                      .unit = "um"};

const TableFormat& trace_format() {
  static const TableFormat format{
      .is_header = [](const Table& table) { return position.is_in(table) && height.is_in(table); },
      .expected = "x [um] and z [um], or radius [um] and height [um]"};
  return format;
}

/// A line cut from a 3D scan may run in any direction, and then has both x and y.
std::vector<double> distances_um(const Table& table) {
  std::vector<double> x_um = position.values(table);
  const Column* y = table.find("y", "um");
  if (position.in(table).name == "x" && y != nullptr && y != &height.in(table)) {
    const std::vector<double> y_um = table.values_in(*y, "um");
    const double angle = std::atan2(y_um.back() - y_um.front(), x_um.back() - x_um.front());
    for (std::size_t i = 0; i < x_um.size() && y_um.back() != y_um.front(); ++i) {
      x_um[i] = x_um[i] * std::cos(angle) + y_um[i] * std::sin(angle);
    }
  }
  return x_um;
}

}  // namespace

measurement::Trace read_trace(const File& file, std::vector<ColumnUse>* uses) {
  const Table table = read_table(file, trace_format());
  std::vector<double> x_um = distances_um(table);
  std::vector<double> height_um = height.values(table);
  std::vector<double> lines(table.lines.begin(), table.lines.end());
  drop_incomplete_rows({&x_um, &height_um, &lines});
  if (x_um.size() < fewest_points) {
    table.fail(table.lines.back(), fmt::format("the profile has only {} points", x_um.size()),
               "export the whole trace across the indent");
  }
  if (x_um.back() < x_um.front()) {
    for (auto* series : {&x_um, &height_um, &lines}) {
      std::ranges::reverse(*series);
    }
  }
  if (const auto fall = std::ranges::is_sorted_until(x_um); fall != x_um.end()) {
    throw InputError({.file = file.path,
                      .line = static_cast<long>(lines[fall - x_um.begin()]),
                      .problem = "the position turns back",
                      .cure = "export one trace a file, in order; give a whole scan as a height map"});
  }
  if (uses != nullptr) {
    *uses = {position.use(position.in(table)), height.use(height.in(table))};
  }
  return {.source = file.path.string(), .x_um = std::move(x_um), .height_um = std::move(height_um)};
}

bool has_trace(const File& file) { return has_table(file, trace_format()); }

}  // namespace sheetlab::io
