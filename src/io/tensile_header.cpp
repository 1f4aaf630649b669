#include "io/tensile_header.hpp"

#include <algorithm>
#include <cmath>

#include "core/series.hpp"
#include "core/strings.hpp"
#include "core/units.hpp"
#include "io/table_fields.hpp"
#include "io/text.hpp"

namespace sheetlab::io {
namespace {

/// The first line "KEY: NUMBER UNIT", or "KEY [UNIT];NUMBER", whose key is one of `names`.
std::optional<double> stated_value(const Table& table, std::string_view names, std::string_view unit) {
  for (const Note& note : table.notes) {
    std::string text = note.text;
    std::erase_if(text, [](char letter) { return letter == '"'; });
    const std::size_t cut = std::min(text.find_first_of(":=;\t"), text.find(','));
    const std::size_t first = text.find_first_of("0123456789", cut);
    if (first == std::string::npos) {
      continue;
    }
    const Column key = parse_title(text.substr(0, cut));
    const std::size_t end = text.find_last_of("0123456789", text.find_first_not_of("0123456789.,", first)) + 1;
    std::string written = text.substr(end);
    std::erase_if(written, [](char letter) { return std::string_view(" \t;,()[]").find(letter) != std::string::npos; });
    const auto number = parse_number(text.substr(first, end - first));
    const auto factor = unit_factor(written.empty() ? key.unit : written, unit);
    if (is_one_of(key.name, names) && number && factor && *number > 0.0) {
      return *number * *factor;
    }
  }
  return std::nullopt;
}

bool is_zwick_tra(const Table& table) {
  return std::ranges::any_of(table.notes, [](const Note& note) {
    return note.text.find('$') == note.text.find_first_not_of(" \t\"") &&
           lower_case(note.text).find(".zs") != std::string::npos;
  });
}

/// `Spannung` over `wahre Spannung` while the strain is small: 1 if it is a stress, the area if it is a force.
std::optional<double> early_ratio(const Table& table) {
  const Column* nominal = table.find("spannung");
  const Column* true_stress = table.find("wahre_spannung");
  const Column* percent = table.find("dehnung");
  std::vector<double> ratios;
  for (std::size_t i = 0; nominal != nullptr && true_stress != nullptr && i < table.rows(); ++i) {
    const double strain = percent != nullptr ? percent->values[i] / 100.0 : 0.0;
    if (strain > 0.01 || ratios.size() == 100) {
      break;
    }
    if (true_stress->values[i] > 1.0 && nominal->values[i] > 0.0) {
      ratios.push_back(nominal->values[i] * (1.0 + strain) / true_stress->values[i]);
    }
  }
  return ratios.empty() ? std::nullopt : std::optional(median(ratios));
}

}  // namespace

SpecimenSize stated_size(const Table& table) {
  SpecimenSize size{
      .area_mm2 = stated_value(
          table, "s0 querschnitt querschnitt_s0 anfangsquerschnitt area cross_section initial_area", "mm2"),
      .gauge_length_mm =
          stated_value(table,
                       "l0 messlänge messlänge_l0 messlänge_standardweg anfangsmesslänge anfangsmesslänge_l0 "
                       "gauge_length gage_length gauge_length_l0 initial_gauge_length",
                       "mm"),
      .width_mm =
          stated_value(table, "b0 probenbreite probenbreite_b0 breite width specimen_width specimen_width_b0", "mm")};
  const auto thickness_mm = stated_value(
      table, "a0 probendicke probendicke_a0 dicke thickness specimen_thickness specimen_thickness_a0", "mm");
  if (!size.area_mm2 && thickness_mm && size.width_mm) {
    size.area_mm2 = *thickness_mm * *size.width_mm;
  }
  return size;
}

std::optional<double> complete_zwick_tra(Table& table) {
  if (!is_zwick_tra(table)) {
    return std::nullopt;
  }
  // Some templates put the force under the title "Spannung" (stress), so only the numbers can tell.
  const std::optional<double> ratio = early_ratio(table);
  const bool holds_force = ratio && std::abs(*ratio - 1.0) > 0.02;
  // "Dehnung" is in per cent, unless it merely repeats the extensometer's travel.
  const Column* travel = table.find("standardweg");
  for (Column& column : table.columns) {
    if (!column.unit.empty()) {
      continue;
    }
    if (column.name == "spannung" && ratio) {
      column.unit = holds_force ? "N" : "MPa";
    } else if (column.name == "standardkraft") {
      column.unit = "N";
    } else if (column.name == "dehnung" && (travel == nullptr || travel->values != column.values)) {
      column.unit = "%";
    } else if (is_one_of(column.name, "dehnung standardweg traversenweg breitenänderung")) {
      column.unit = "mm";
    }
  }
  return holds_force ? ratio : std::nullopt;
}

}  // namespace sheetlab::io
