#pragma once

#include <optional>
#include <vector>

#include "io/files.hpp"
#include "material/hardening.hpp"

namespace sheetlab::io {

/// One row of a table of training images. Paths are resolved against the table's folder.
struct ImageLabel {
  long line = 0;
  std::filesystem::path image;
  double pixel_um = 0.0;
  std::vector<double> colour_range_um;  ///< Low and high for a false-colour image; empty for a photo.
  std::string palette;
  std::optional<material::Voce> voce;
  std::filesystem::path flow_curve;  ///< In place of `voce`.
};

/// Throws InputError with the line at fault.
[[nodiscard]] std::vector<ImageLabel> read_labels(const File& file);

}  // namespace sheetlab::io
