#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/files.hpp"

namespace sheetlab::io {

/// The file as UTF-8. Reads UTF-8, any Unicode form with a byte-order mark, and Windows-1252 (which covers Latin-1).
[[nodiscard]] std::string decode_text(const File& file);

[[nodiscard]] std::string unicode_lower_case(std::string_view text);

/// Text that is copied from a page holds no-break spaces.
[[nodiscard]] std::string with_plain_spaces(std::string_view text);

/// A whole field as a finite number, with a decimal point or comma.
[[nodiscard]] std::optional<double> parse_number(std::string_view field);

/// Walks through text line by line. Any of LF, CRLF and CR ends a line.
class LineReader {
 public:
  explicit LineReader(std::string_view text)
      : rest_(text), line_end_(text.find('\n') == std::string_view::npos ? '\r' : '\n') {}

  [[nodiscard]] std::optional<std::string_view> next();
  /// The number of the line that next() gave last, from 1.
  [[nodiscard]] long line() const { return line_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] char line_end() const { return line_end_; }
  /// Passes over whole lines that were read from rest().
  void skip(std::size_t bytes, long lines) {
    rest_.remove_prefix(bytes);
    line_ += lines;
  }

 private:
  std::string_view rest_;
  char line_end_;
  long line_ = 0;
};

}  // namespace sheetlab::io
