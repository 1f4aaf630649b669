#include "io/strain_columns.hpp"

#include <fmt/core.h>

#include "core/errors.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"

namespace sheetlab::io {

std::optional<StrainMeasure> strain_measure_named(const std::string& name) {
  if (name.empty()) {
    return std::nullopt;
  }
  if (!is_one_of(name, "log engineering green")) {
    throw InputError(
        {.problem = "there is no strain measure '" + name + "'", .cure = "take log, engineering or green"});
  }
  return name == "log" ? StrainMeasure::log : name == "green" ? StrainMeasure::green : StrainMeasure::engineering;
}

std::optional<measurement::StrainScale> stated_scale(const Table& table, const Column& strain,
                                                     std::optional<StrainMeasure> stated) {
  if (is_one_of(lower_case(strain.unit), "log log. ln true")) {
    if (stated.value_or(StrainMeasure::log) != StrainMeasure::log) {
      table.fail(table.header_line, "the file says that its strains are logarithmic", "leave out --strain-measure");
    }
    return measurement::StrainScale{};
  }
  const auto factor = unit_factor(strain.unit, "1");
  if (!factor && !strain.unit.empty()) {
    table.fail(table.header_line, fmt::format("the strains have the unit '{}'", strain.unit),
               "give them in [log] or in [%]");
  }
  return stated && factor ? std::optional(measurement::StrainScale{*stated, static_cast<float>(*factor)})
                          : std::nullopt;
}

void ask_for_strain_measure(const std::filesystem::path& file, long line) {
  throw InputError({.file = file,
                    .line = line,
                    .problem = "the file does not say which strain measure it holds",
                    .cure = "write [log] in the header, or give --strain-measure log, engineering or green"});
}

std::vector<double> true_strains(const Table& table, const Column& column, std::optional<StrainMeasure> stated,
                                 double largest) {
  std::vector<double> strains = table.numbers(column);
  const auto named = stated_scale(table, column, stated);
  if (!named && !stated) {
    ask_for_strain_measure(table.file, table.header_line);
  }
  const measurement::StrainScale scale = named.value_or(measurement::StrainScale{stated.value_or(StrainMeasure::log)});
  for (std::size_t row = 0; row < strains.size(); ++row) {
    const double written = strains[row];
    strains[row] = scale.measure == StrainMeasure::log && scale.to_ratio == 1.0F
                       ? written
                       : scale.true_strain(static_cast<float>(written));
    if (!std::isnan(written) && !(std::abs(strains[row]) <= largest)) {
      table.fail(table.lines[row], fmt::format("the true strain exceeds {:g}", largest),
                 "if it is in per cent, write [%] in the header");
    }
  }
  return strains;
}

}  // namespace sheetlab::io
