#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "material/hardening.hpp"

/// A simulated tensile test on 1.5 x 20 mm with an 80 mm gauge, and the files that machines make of it.
namespace sheetlab::testing {

constexpr double tensile_modulus_mpa = 205e3;
constexpr double tensile_r_value = 1.4;

struct TensileRow {
  double strain = 0.0;
  double stress_mpa = 0.0;
  double width_loss = 0.0;
};

/// From a preload of 10 MPa. After a plastic strain of 0.24 it necks, and at 0.30 it breaks.
inline std::vector<TensileRow> pull(const material::FlowCurve& law, double noise_mpa = 0.0, int seed = 0) {
  Random random(seed);
  std::vector<TensileRow> rows;
  const auto add = [&](double plastic, double true_mpa) {
    const double strain = std::expm1(plastic + true_mpa / tensile_modulus_mpa);
    const double necking = 1.0 - 50.0 * std::pow(std::max(plastic - 0.24, 0.0), 2);
    const double stress_mpa = necking * true_mpa / (1.0 + strain);
    rows.push_back(
        {strain + random.normal(0.0, noise_mpa * 1e-5), stress_mpa + random.normal(0.0, noise_mpa),
         0.3 * stress_mpa / tensile_modulus_mpa - std::expm1(-plastic * tensile_r_value / (1.0 + tensile_r_value))});
  };
  for (int i = 0; i < 150; ++i) {
    add(0.0, std::lerp(10.0, law.stress_mpa(0.0), i / 150.0));
  }
  for (int i = 0; i <= 1000; ++i) {
    const double plastic = 0.3 * std::pow(i / 1000.0, 1.5);
    add(plastic, law.stress_mpa(plastic));
  }
  rows.push_back({rows.back().strain + 0.02, 1.0, rows.back().width_loss});
  return rows;
}

inline std::string plain_csv(const std::vector<TensileRow>& rows) {
  std::string text = "strain [%],stress [MPa]\n";
  for (const TensileRow& row : rows) {
    text += fmt::format("{:.5f},{:.3f}\n", 100.0 * row.strain, row.stress_mpa);
  }
  return text;
}

/// Latin-1, no units, and the force under the title "Spannung".
inline std::string zwick_tra(const std::vector<TensileRow>& rows) {
  std::string text =
      "$DC04.ZSE\r\nDehnung bei Kraft:  0,2 %\r\nMessl\xe4nge:   80 mm\r\nVorkraft:   10 MPa\r\n      Kraft und "
      "Dehnung\r\n"
      "Probendicke a0:   1,5 mm\r\nProbenbreite b0:  20 mm\r\n$\r\n"
      "Pr\xfc"
      "fzeit  \tStandardweg \tBreiten\xe4nderung \tDehnung  \tSpannung  \twahre Dehnung \twahre Spannung \r\n";
  for (const TensileRow& row : rows) {
    const double strain = row.strain - rows.front().strain;
    const double uniform = strain < 0.2 ? 1.0 : 0.0;
    text += fmt::format("{:.5e}\t{:.5e}\t{:.5e}\t{:.5e}\t{:.5e}\t{:.5e}\t{:.5e}\r\n",
                        0.1 * static_cast<double>(&row - rows.data()), 80.0 * strain,
                        20.0 * (row.width_loss - rows.front().width_loss), 100.0 * strain, 30.0 * row.stress_mpa,
                        uniform * std::log1p(strain), uniform * row.stress_mpa * (1.0 + strain));
  }
  return text;
}

/// Decimal commas, no area, an offset in the strain, and empty cells after `last_strain`.
inline std::string instron_csv(const std::vector<TensileRow>& rows, double last_strain) {
  std::string text = "Time;Crosshead separation;Load;Extensometer elongation\r\n(sec);(mm);(kN);(%)\r\n";
  for (const TensileRow& row : rows) {
    text += fmt::format("{:.2f};{:.4f};{:.5f};{}\r\n", 0.1 * static_cast<double>(&row - rows.data()),
                        120.0 * row.strain, 0.03 * row.stress_mpa,
                        row.strain < last_strain ? fmt::format("{:.5f}", 100.0 * row.strain - 0.31) : "");
  }
  std::ranges::replace(text, '.', ',');
  return text;
}

}  // namespace sheetlab::testing
