#pragma once

#include <string>
#include <vector>

#include "io/files.hpp"

namespace sheetlab::io {

/// One float32 tensor of a safetensors file. Throws InputError if it is missing, damaged or of another shape.
[[nodiscard]] std::vector<float> read_tensor(const File& file, const std::string& name,
                                             const std::vector<std::size_t>& shape);

}  // namespace sheetlab::io
