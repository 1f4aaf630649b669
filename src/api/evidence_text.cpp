#include "api/evidence_text.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/text.hpp"

namespace sheetlab::api {
namespace {

/// An eyepiece or a cursor sets a diameter to about this share.
constexpr double reading_deviation = 0.005;

struct Quantity {
  std::optional<double> number;
  std::string unit;
};

Quantity split_number(std::string_view text) {
  const std::size_t end = std::min(text.find_first_not_of("0123456789.,+- "), text.size());
  return {io::parse_number(text.substr(0, end)), std::string(trim(text.substr(end)))};
}

/// Empty unless it is a positive number with a fitting unit. "1,471" may be one or a thousand, so it is refused.
std::optional<double> positive_in(std::string_view text, std::string_view unit, std::string_view implied_unit) {
  const auto [number, stated_unit] = split_number(text);
  const auto factor = unit_factor(stated_unit.empty() ? implied_unit : stated_unit, unit);
  const std::size_t comma = text.find(',');
  const bool is_ambiguous = comma != std::string_view::npos && number >= 1.0 &&
                            std::min(text.find_first_not_of("0123456789", comma + 1), text.size()) == comma + 4;
  return number > 0.0 && factor && !is_ambiguous ? std::optional(number.value_or(0.0) * *factor) : std::nullopt;
}

}  // namespace

AtForce split_force(const std::string& text) {
  const std::size_t at = text.rfind('@');
  if (std::error_code absent; at == std::string::npos || std::filesystem::exists(text, absent)) {
    return {text};
  }
  const auto force_n = positive_in(text.substr(at + 1), "N", "");
  if (!force_n) {
    throw InputError({.problem = fmt::format("'{}' is no file, and what follows its @ is no force", text),
                      .cure = "check the path, or write the force like @294.2N or @30kgf"});
  }
  return {text.substr(0, at), *force_n};
}

indentation::DiameterEvidence parse_diameter(const std::string& text) {
  const auto [length, force_n] = split_force(text);
  const auto diameter_um = positive_in(length, "um", "um");
  if (!diameter_um) {
    throw InputError({.problem = fmt::format("'{}' is no diameter", text),
                      .cure = "write it like 410, 0.41mm or 410@588N, with a decimal point"});
  }
  return {"diameter " + text, *diameter_um, reading_deviation * *diameter_um, force_n};
}

indentation::HardnessEvidence parse_hardness(const std::string& text) {
  const auto [number, name] = split_number(text);
  const auto scale = measurement::hardness_scale(name);
  if (!number || !scale) {
    throw InputError({.problem = fmt::format("'{}' is no Rockwell or Brinell hardness", text),
                      .cure = "write it like 62HR30N, 35HRC or 210HBW2.5/187.5"});
  }
  if (*number <= 0.0 || !(scale->length_um(*number) > 0.0)) {
    throw InputError(
        {.problem = fmt::format("{} is outside its scale", text), .cure = "check the number and the scale"});
  }
  return {text, *scale, *number};
}

}  // namespace sheetlab::api
