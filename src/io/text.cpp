#include "io/text.hpp"

#include <fast_float/fast_float.h>
#include <unicode/locid.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/strings.hpp"

namespace sheetlab::io {

// ICU's statistical detector is of no use here: it takes a table of numbers with one micro sign for an Asian code.
std::string decode_text(const File& file) {
  const char* bytes = file.bytes.data();
  const auto size = static_cast<std::int32_t>(file.bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark_size = 0;
  const char* marked = ucnv_detectUnicodeSignature(bytes, size, &mark_size, &status);
  // Most tables are plain ASCII, which is ten times as quick to confirm.
  if ((std::accumulate(bytes, bytes + size, char{}, std::bit_or<char>()) & 0x80) != 0) {
    u_strFromUTF8(nullptr, 0, nullptr, bytes, size, &status);
  }
  if (marked == nullptr && status != U_INVALID_CHAR_FOUND) {
    return file.bytes;
  }
  std::string text;
  return icu::UnicodeString(bytes + mark_size, size - mark_size, marked != nullptr ? marked : "windows-1252")
      .toUTF8String(text);
}

std::string unicode_lower_case(std::string_view text) {
  std::string lowered;
  return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lowered);
}

std::string with_plain_spaces(std::string_view text) {
  std::string plain;
  return icu::UnicodeString::fromUTF8(text).findAndReplace(u"\u00a0", u" ").toUTF8String(plain);
}

std::optional<double> parse_number(std::string_view field) {
  field = trim(field);
  constexpr std::string_view typeset_minus = "−";
  const double sign = field.starts_with(typeset_minus) ? -1.0 : 1.0;
  field.remove_prefix(sign < 0.0 ? typeset_minus.size() : static_cast<std::size_t>(field.starts_with('+')));
  const char* end = field.data() + field.size();
  for (const char decimal_mark : {'.', ','}) {
    double value = 0.0;
    const auto result = fast_float::from_chars_advanced(
        field.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, decimal_mark));
    if (result.ec == std::errc() && result.ptr == end && std::isfinite(value)) {
      return sign * value;
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> LineReader::next() {
  if (rest_.empty()) {
    return std::nullopt;
  }
  std::string_view text = rest_.substr(0, rest_.find(line_end_));
  rest_.remove_prefix(std::min(text.size() + 1, rest_.size()));
  while (text.ends_with('\r')) {
    text.remove_suffix(1);
  }
  ++line_;
  return text;
}

}  // namespace sheetlab::io
