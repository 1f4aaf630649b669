#pragma once

#include <string>
#include <string_view>

namespace sheetlab {

[[nodiscard]] constexpr std::string_view trim(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n'; };
  while (!text.empty() && is_space(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

/// Changes ASCII letters only.
[[nodiscard]] inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return lowered;
}

/// Whether `word` stands in `words`, a list separated by spaces.
[[nodiscard]] constexpr bool is_one_of(std::string_view word, std::string_view words) {
  for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) {
      return word.find(' ') == std::string_view::npos;
    }
  }
  return false;
}

/// A measurement's source as a report names it, since a report leaves the lab.
[[nodiscard]] inline std::string without_folders(std::string_view source) {
  return std::string(source.substr(source.find_last_of('/') + 1));
}

}  // namespace sheetlab
