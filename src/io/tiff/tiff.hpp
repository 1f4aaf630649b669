#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/files.hpp"
#include "measurement/image.hpp"

/// TIFF 6.0 as microscope cameras write it. Debian's libtiff would bring in libjbig, which is under the GPL.
namespace sheetlab::io {

[[nodiscard]] bool is_tiff(const File& file);

/// The first image of the file.
[[nodiscard]] measurement::Image read_tiff(const File& file);

/// Unpacks at most `size` bytes of one strip or tile; fewer if it is damaged. Empty for an unknown compression.
[[nodiscard]] std::optional<std::string> unpack_tiff_block(std::string_view packed, unsigned compression,
                                                           std::size_t size);

}  // namespace sheetlab::io
