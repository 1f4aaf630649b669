#pragma once

#include "report/cards/card.hpp"

namespace sheetlab::report {

/// Builds a card in the solver's units, and lets no user's text out of its comment or name.
class CardText {
 public:
  CardText(std::string_view comment_mark, const UnitSystem& units) : comment_mark_(comment_mark), units_(units) {}

  void line(const std::string& text) { card_.text += text + "\n"; }
  /// In printable ASCII, wrapped at 80 columns.
  void comment(const std::string& text);
  /// A comment that the user is told as well.
  void warn(const std::string& text);
  /// The material's name and remarks, the units, and its rate law or the lack of one.
  void introduce(const CardMaterial& material);

  [[nodiscard]] double stress(double mpa) const { return mpa * units_.per_mpa; }
  [[nodiscard]] double density(const CardMaterial& material) const {
    return material.density_kg_per_m3 * units_.per_kg_per_m3;
  }
  [[nodiscard]] double rate(double per_s) const { return per_s * units_.per_rate_per_s; }

  [[nodiscard]] Card finish() && { return std::move(card_); }

 private:
  std::string_view comment_mark_;
  UnitSystem units_;
  Card card_;
};

/// With a decimal point, in at most `width` characters and 9 digits.
[[nodiscard]] std::string real(double value, std::size_t width = 19);

/// Right-aligned in fields of `width`, with a space before each. Doubles are written as reals.
template <class... Values>
[[nodiscard]] std::string fields(std::size_t width, const Values&... values) {
  const auto field = [&]<class Value>(const Value& value) {
    std::string text;
    if constexpr (std::is_floating_point_v<Value>) {
      text = real(value, width - 1);
    } else if constexpr (std::is_integral_v<Value>) {
      text = std::to_string(value);
    } else {
      text = value;
    }
    return std::string(width - text.size(), ' ') + text;
  };
  return (field(values) + ...);
}

/// Letters, digits and underscores, starting with a letter.
[[nodiscard]] std::string identifier(const std::string& name);

[[nodiscard]] Card lsdyna_card(const std::vector<CardMaterial>& materials, const CardOptions& options);
[[nodiscard]] Card abaqus_card(const std::vector<CardMaterial>& materials, const CardOptions& options,
                               bool is_calculix);
[[nodiscard]] Card radioss_card(const std::vector<CardMaterial>& materials, const CardOptions& options);

}  // namespace sheetlab::report
