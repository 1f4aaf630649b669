#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/errors.hpp"
#include "io/files.hpp"

namespace sheetlab::io {

[[noreturn]] inline void fail_as_damaged(const File& file, const std::string& detail) {
  throw InputError(
      {.file = file.path, .problem = "the file is cut off or damaged: " + detail, .cure = "export or copy it again"});
}

/// Throws InputError if the bytes are not all there.
[[nodiscard]] inline std::string_view bytes_at(const File& file, std::uint64_t offset, std::uint64_t count) {
  if (offset > file.bytes.size() || count > file.bytes.size() - offset) {
    fail_as_damaged(file, "it ends before its data do");
  }
  return std::string_view(file.bytes).substr(offset, count);
}

template <class Number>
[[nodiscard]] Number number_at(const char* place, std::endian order = std::endian::little) {
  std::array<char, sizeof(Number)> bytes{};
  std::copy_n(place, bytes.size(), bytes.begin());
  if (order != std::endian::native) {
    std::ranges::reverse(bytes);
  }
  return std::bit_cast<Number>(bytes);
}

template <class Number>
[[nodiscard]] Number number_at(const File& file, std::uint64_t offset, std::endian order = std::endian::little) {
  return number_at<Number>(bytes_at(file, offset, sizeof(Number)).data(), order);
}

/// Throws InputError unless a grid of that size has whole sides and at most 100 million points.
inline void check_grid_size(const File& file, double columns, double rows) {
  if (columns * rows > 1e8) {
    throw InputError(
        {.file = file.path, .problem = "it has more than 100 million points", .cure = "crop it to the indent"});
  }
  if (!(columns >= 1.0 && rows >= 1.0) || columns != static_cast<int>(columns) || rows != static_cast<int>(rows)) {
    fail_as_damaged(file, "it states no valid size");
  }
}

}  // namespace sheetlab::io
