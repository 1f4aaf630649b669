#pragma once

#include <cmath>
#include <limits>
#include <string_view>

#include "io/files.hpp"
#include "io/height_map_file.hpp"
#include "measurement/height_map.hpp"

/// One reader a height-map format, and what they share.
namespace sheetlab::io {

[[nodiscard]] bool is_al3d(const File& file);
[[nodiscard]] measurement::HeightMap read_al3d(const File& file);
[[nodiscard]] bool is_x3p(const File& file);
[[nodiscard]] measurement::HeightMap read_x3p(const File& file);
[[nodiscard]] bool is_sdf(const File& file);
[[nodiscard]] measurement::HeightMap read_sdf(const File& file);
[[nodiscard]] measurement::HeightMap read_height_text(const File& file, const HeightMapOptions& options);

constexpr double um_per_m = 1e6;
constexpr double no_height = std::numeric_limits<double>::quiet_NaN();

struct Grid {
  double columns = 0.0;
  double rows = 0.0;
  double pitch_x_um = 0.0;
  double pitch_y_um = 0.0;
};

/// Takes a map's heights in the order of the grid.
class HeightMapBuilder {
 public:
  /// Throws InputError if the grid is senseless or too large.
  HeightMapBuilder(const File& file, const Grid& grid);

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(map_.columns) * map_.rows; }
  [[nodiscard]] std::size_t added() const { return map_.height_um.size(); }

  void add(double height_um) {
    // Some scanners mark a lost point with a huge number, and no stage travels a kilometre.
    const bool is_valid = std::abs(height_um) < 1e9;
    if (is_valid && !has_level_) {
      map_.level_um = height_um;
      has_level_ = true;
    }
    map_.height_um.push_back(static_cast<float>(is_valid ? height_um - map_.level_um : no_height));
  }

  /// Throws InputError unless there is one height a grid point.
  [[nodiscard]] measurement::HeightMap finish() &&;

 private:
  const File& file_;
  measurement::HeightMap map_;
  bool has_level_ = false;
};

}  // namespace sheetlab::io
