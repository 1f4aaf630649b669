#pragma once

#include <string>

#include "io/files.hpp"
#include "measurement/height_map.hpp"

namespace sheetlab::io {

/// For text files that do not say it themselves. Messages call these --map-pitch and --map-unit.
struct HeightMapOptions {
  double pitch_um = 0.0;  ///< Of a matrix, in both directions.
  std::string unit;       ///< Of a matrix' heights, or of the XYZ columns that state none.
};

/// Reads Alicona .al3d, X3P, SDF (ASCII or binary), XYZ text or a matrix of heights. Throws InputError.
[[nodiscard]] measurement::HeightMap read_height_map(const File& file, const HeightMapOptions& options = {});

/// Whether the file starts like .al3d, X3P or SDF.
[[nodiscard]] bool has_scan_signature(const File& file);

/// Whether the file is a matrix of numbers, or a table of x, y and z that covers an area.
[[nodiscard]] bool has_height_text(const File& file);

/// ASCII SDF (ISO 25178-71), to the nanometre.
[[nodiscard]] std::string to_sdf(const measurement::HeightMap& map);

}  // namespace sheetlab::io
