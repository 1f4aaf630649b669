#include "io/height_map_file.hpp"

#include <fmt/core.h>

#include "io/binary.hpp"
#include "io/scans/formats.hpp"

namespace sheetlab::io {
using measurement::HeightMap;

HeightMapBuilder::HeightMapBuilder(const File& file, const Grid& grid) : file_(file) {
  check_grid_size(file, grid.columns, grid.rows);
  if (!(grid.pitch_x_um > 0.0 && grid.pitch_y_um > 0.0 && std::isfinite(grid.pitch_x_um * grid.pitch_y_um))) {
    fail_as_damaged(file, "it states no valid distance between its points");
  }
  map_ = {.source = file.path.string(),
          .columns = static_cast<int>(grid.columns),
          .rows = static_cast<int>(grid.rows),
          .pitch_x_um = grid.pitch_x_um,
          .pitch_y_um = grid.pitch_y_um};
  map_.height_um.reserve(size());
}

HeightMap HeightMapBuilder::finish() && {
  if (added() != size()) {
    fail_as_damaged(file_, fmt::format("it holds {} heights for {} x {} points", added(), map_.columns, map_.rows));
  }
  if (!has_level_) {
    throw InputError({.file = file_.path, .problem = "no point has a valid height", .cure = "scan again"});
  }
  return std::move(map_);
}

HeightMap read_height_map(const File& file, const HeightMapOptions& options) {
  if (is_al3d(file)) {
    return read_al3d(file);
  }
  if (is_x3p(file)) {
    return read_x3p(file);
  }
  return is_sdf(file) ? read_sdf(file) : read_height_text(file, options);
}

bool has_scan_signature(const File& file) { return is_al3d(file) || is_x3p(file) || is_sdf(file); }

}  // namespace sheetlab::io
