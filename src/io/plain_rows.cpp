// One pass finds the fields 64 bytes at a time. A second converts those of up to eight characters, each within one
// 64-bit word and many words at once. fast_float takes the rest. Both ways round correctly.
#include "io/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "core/strings.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/plain_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sheetlab::io::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t block_bytes = 64;
constexpr std::size_t word_bytes = 8;
constexpr std::uint64_t each_byte = 0x0101010101010101;
constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;

/// One bit for each byte of the block that ends a field.
HWY_INLINE std::uint64_t field_ends(const char* block, const RowSpelling& spelling) {
  constexpr hn::CappedTag<std::uint8_t, block_bytes> d;
  const auto separator = hn::Set(d, spelling.separator);
  const auto other_separator = hn::Set(d, spelling.separator == ' ' ? '\t' : spelling.separator);
  const auto line_end = hn::Set(d, spelling.line_end);
  std::uint64_t ends = 0;
  for (std::size_t first = 0; first < block_bytes; first += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(block + first));
    std::uint64_t bits = 0;
    hn::StoreMaskBits(d, hn::Or(hn::Or(bytes == separator, bytes == other_separator), bytes == line_end),
                      reinterpret_cast<std::uint8_t*>(&bits));
    ends |= bits << first;
  }
  return ends;
}

/// Fills `fields` with whole rows that have a field for each column, and returns their number.
HWY_INLINE std::size_t find_fields(std::string_view text, const RowSpelling spelling, std::size_t most_rows,
                                   Fields& fields) {
  std::uint64_t* const words = fields.words.data();
  std::uint64_t* const lengths = fields.lengths.data();
  const char** const starts = fields.starts.data();
  const std::size_t most_fields = most_rows * spelling.columns;
  const char* start = text.data();
  std::size_t count = 0;
  std::size_t row_end = spelling.columns;
  for (const char* block = text.data(); static_cast<std::size_t>(text.end() - block) > block_bytes + word_bytes;
       block += block_bytes) {
    for (std::uint64_t ends = field_ends(block, spelling); ends != 0; ends &= ends - 1) {
      const char* const stop = block + std::countr_zero(ends);
      const bool ends_line = *stop == spelling.line_end;
      const char* const end = ends_line && stop != start && stop[-1] == '\r' ? stop - 1 : stop;
      // Runs of white space make empty fields, and so does a separator after the last value.
      if (start != end || (spelling.separator != ' ' && (count < row_end || !ends_line))) [[likely]] {
        if (count == row_end) {
          return row_end / spelling.columns - 1;
        }
        const auto minus = static_cast<std::uint64_t>(*start == '-');
        std::memcpy(&words[count], start + minus, word_bytes);
        lengths[count] = (end - start - minus) | minus << 63U;
        starts[count++] = start;
      }
      start = stop + 1;
      if (ends_line) {
        if (count != row_end || count == most_fields) {
          return count / spelling.columns;
        }
        row_end += spelling.columns;
      }
    }
  }
  return row_end / spelling.columns - 1;
}

/// From eight digits, one a byte: neighbours join into pairs, fours and all eight.
HWY_INLINE double value_of(std::uint64_t digits) {
  digits = (digits * 10 + (digits >> 8U)) & 0x00FF00FF00FF00FF;
  digits = (digits * 100 + (digits >> 16U)) & 0x0000FFFF0000FFFF;
  digits = (digits * 10'000 + (digits >> 32U)) & 0xFFFFFFFF;
  return std::bit_cast<double>(digits | std::bit_cast<std::uint64_t>(0x1p52)) - 0x1p52;
}

/// NaN unless the field is digits with at most one mark. It has no branch, so that the compiler vectorises its loop.
HWY_INLINE double short_number(std::uint64_t word, std::uint64_t signed_length, std::uint64_t marks) {
  const std::uint64_t length = signed_length & ~sign_bit;
  // Each digit becomes its value, and zeros pad the front.
  const std::uint64_t bytes = (word ^ '0' * each_byte) << ((64 - 8 * length) & 63U);
  // A 1 in each byte that is no digit. Read as digits, that is the power of ten to divide by.
  const std::uint64_t others = ((bytes | (bytes + 0x76 * each_byte)) >> 7U) & each_byte;
  const std::uint64_t mark = (others << 8U) - others;
  const std::uint64_t has_mark = others != 0 ? ~std::uint64_t{0} : 0;
  const std::uint64_t before_mark = (others - 1) & has_mark;
  const double value = value_of((bytes & before_mark) << 8U | (bytes & ~(before_mark | mark))) /
                       value_of(others | (~has_mark & std::uint64_t{1} << 56U));
  const std::uint64_t faults =
      ((length - 1) | (length - 1 + has_mark)) >> 3U | (others & (others - 1)) | ((bytes ^ marks) & mark);
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) | (signed_length & sign_bit) |
                               (faults != 0 ? ~std::uint64_t{0} : 0));
}

std::size_t convert_short_numbers(std::string_view text, const RowSpelling spelling, std::size_t most_rows,
                                  Fields& fields) {
  const std::size_t rows = find_fields(text, spelling, most_rows, fields);
  const std::uint64_t marks = spelling.decimal_mark == 0 ? 0 : (spelling.decimal_mark ^ '0') * each_byte;
  const std::uint64_t* const words = fields.words.data();
  const std::uint64_t* const lengths = fields.lengths.data();
  double* const values = fields.values.data();
  for (std::size_t i = 0; i < rows * spelling.columns; ++i) {
    values[i] = short_number(words[i], lengths[i], marks);
  }
  return rows;
}

}  // namespace sheetlab::io::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sheetlab::io {

HWY_EXPORT(convert_short_numbers);

std::string_view Fields::text(std::size_t field) const {
  return trim({starts[field], static_cast<std::uint32_t>(lengths[field]) + (lengths[field] >> 63U)});
}

PlainRows read_plain_rows(std::string_view text, const RowSpelling& spelling, std::size_t most_rows, Fields& fields) {
  const std::size_t width = spelling.columns;
  if (const std::size_t size = most_rows * width; fields.values.size() < size) {
    fields = {std::vector<double>(size), std::vector<const char*>(size), std::vector<std::uint64_t>(size),
              std::vector<std::uint64_t>(size)};
  }
  std::size_t rows = HWY_DYNAMIC_DISPATCH(convert_short_numbers)(text, spelling, most_rows, fields);
  const fast_float::parse_options options(fast_float::chars_format::general, spelling.decimal_mark);
  std::size_t empty_in_a_run = 0;
  for (std::size_t i = 0, last_empty = 0; i < rows * width; ++i) {
    if (double& value = fields.values[i]; std::isnan(value)) [[unlikely]] {
      const std::string_view field = fields.text(i);
      value = NAN;
      const auto [stop, error] = fast_float::from_chars_advanced(field.begin(), field.end(), value, options);
      if (field.empty()) {
        empty_in_a_run = i % width != 0 && last_empty + 1 == i ? empty_in_a_run + 1 : 1;
        last_empty = i;
      }
      if (field.empty() ? empty_in_a_run == width : stop != field.end() || error != std::errc() || std::isinf(value)) {
        rows = i / width;
      }
    }
  }
  return {rows, rows == 0 ? 0 : text.find(spelling.line_end, fields.starts[rows * width - 1] - text.data()) + 1};
}

}  // namespace sheetlab::io
#endif
