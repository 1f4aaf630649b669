#include <zlib.h>

#include <bit>
#include <cstdint>
#include <vector>

#include "io/tiff/tiff.hpp"

namespace sheetlab::io {
namespace {

/// TIFF 6.0, section 13. Each table entry is a stretch of the output so far.
std::string unpack_lzw(std::string_view packed, std::size_t size) {
  constexpr unsigned clear = 256;
  constexpr unsigned end = 257;
  constexpr unsigned first_entry = 258;
  std::string out;
  out.reserve(size);
  std::vector<std::size_t> starts;  // Of each code's output since the last clear code.
  std::uint32_t bits = 0;
  unsigned bit_count = 0;
  for (const char byte : packed) {
    bits = bits << 8U | static_cast<std::uint8_t>(byte);
    bit_count += 8;
    const unsigned width = std::min<unsigned>(std::bit_width(first_entry + starts.size()), 12);
    if (bit_count < width) {
      continue;
    }
    bit_count -= width;
    const unsigned code = bits >> bit_count & ((1U << width) - 1);
    if (code == end || code >= first_entry + starts.size() || out.size() >= size) {
      break;
    }
    if (code == clear) {
      starts.clear();
      continue;
    }
    starts.push_back(out.size());
    if (code < clear) {
      out += static_cast<char>(code);
      continue;
    }
    // An entry is one code's output and the first byte of the next, which may be this very one.
    for (std::size_t i = starts[code - first_entry]; i <= starts[code - first_entry + 1]; ++i) {
      out += out[i];
    }
  }
  return out;
}

/// TIFF 6.0, section 9.
std::string unpack_bits(std::string_view packed, std::size_t size) {
  std::string out;
  while (packed.size() > 1 && out.size() < size) {
    const int count = std::bit_cast<std::int8_t>(packed.front()) + 0;
    packed.remove_prefix(1);
    if (count >= 0) {
      const std::string_view literal = packed.substr(0, count + 1);
      out += literal;
      packed.remove_prefix(literal.size());
    } else if (count != -128) {
      out.append(1 - count, packed.front());
      packed.remove_prefix(1);
    }
  }
  return out;
}

std::string unpack_deflate(std::string_view packed, std::size_t size) {
  std::string out(size, '\0');
  uLongf count = size;
  const int status = uncompress(reinterpret_cast<Bytef*>(out.data()), &count,
                                reinterpret_cast<const Bytef*>(packed.data()), packed.size());
  // The last strip may be padded to full height, and then overflows.
  out.resize(status == Z_OK || status == Z_BUF_ERROR ? count : 0);
  return out;
}

}  // namespace

std::optional<std::string> unpack_tiff_block(std::string_view packed, unsigned compression, std::size_t size) {
  switch (compression) {
    case 1:
      return std::string(packed.substr(0, size));
    case 5:
      return unpack_lzw(packed, size);
    case 8:
    case 32946:
      return unpack_deflate(packed, size);
    case 32773:
      return unpack_bits(packed, size);
    default:
      return std::nullopt;
  }
}

}  // namespace sheetlab::io
