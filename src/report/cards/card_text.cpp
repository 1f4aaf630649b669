#include "report/cards/card_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/version.hpp"

namespace sheetlab::report {
namespace {

bool is_letter(char c) { return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z'); }

}  // namespace

void CardText::comment(const std::string& text) {
  std::string plain = text;
  // Some readers find a keyword's star anywhere in a line.
  std::ranges::replace_if(
      plain, [](char c) { return c < ' ' || c > '~' || c == '*'; }, '_');
  const std::size_t room = 79 - comment_mark_.size();
  for (std::string_view rest = plain; !rest.empty();) {
    const std::size_t space = rest.size() <= room ? rest.size() : rest.find_last_of(' ', room);
    const std::size_t cut = space == 0 || space == std::string_view::npos ? room : space;
    line(fmt::format("{} {}", comment_mark_, rest.substr(0, cut)));
    rest.remove_prefix(std::min(cut + static_cast<std::size_t>(cut == space), rest.size()));
  }
}

void CardText::warn(const std::string& text) {
  comment("Note: " + text + ".");
  if (std::ranges::count(card_.warnings, text) == 0) {
    card_.warnings.push_back(text);
  }
}

void CardText::introduce(const CardMaterial& material) {
  comment(fmt::format("Material {}: {}", material.id, material.name));
  comment(fmt::format("Written by sheetlab {}. Units: {}, stress in {}.", version(), units_.name, units_.stress_unit));
  std::ranges::for_each(material.remarks, [&](const std::string& remark) { comment(remark); });
  comment(material.rate
              ? fmt::format("Rate effect after Cowper and Symonds, as the user gave it: C = {:g} per s, p = {:g}.",
                            material.rate->c_per_s, material.rate->p)
              : "This card is quasi-static: it has no strain-rate effect.");
}

std::string real(double value, std::size_t width) {
  std::string text;
  for (int digits = 9; digits > 0 && (text.empty() || text.size() > width); --digits) {
    text = fmt::format("{:.{}G}", value + 0.0, digits);
    const std::size_t exponent = std::min(text.find('E'), text.size());
    if (exponent < text.size()) {
      text = fmt::format("{}E{}", text.substr(0, exponent), std::stoi(text.substr(exponent + 1)));
    }
    if (text.find('.') == std::string::npos) {
      text.insert(exponent, ".0");
    }
  }
  return text;
}

std::string identifier(const std::string& name) {
  std::string word = name.substr(0, 60);
  std::ranges::replace_if(
      word, [](char c) { return !is_letter(c) && (c < '0' || c > '9'); }, '_');
  return !word.empty() && is_letter(word.front()) ? word : "M" + word;
}

}  // namespace sheetlab::report
