#pragma once

#include <string>

#include "io/files.hpp"
#include "measurement/image.hpp"

namespace sheetlab::io {

/// PNG, JPEG, TIFF or BMP; 8 or 16 bit; grey or colour. Transparency is dropped. Throws InputError.
[[nodiscard]] measurement::Image read_image(const File& file);

/// Whether the file starts like one of those.
[[nodiscard]] bool has_image_signature(const File& file);

/// With 8 bits a sample.
[[nodiscard]] std::string to_png(const measurement::Image& image);

}  // namespace sheetlab::io
