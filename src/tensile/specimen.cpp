#include "tensile/specimen.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/errors.hpp"
#include "core/line_fit.hpp"
#include "io/columns.hpp"
#include "measurement/flow_result.hpp"
#include "tensile/hardening_fit.hpp"
#include "tensile/proof_stress.hpp"

namespace sheetlab::tensile {
using measurement::TensileTest;
namespace {

constexpr std::size_t fewest_rows = 20;
constexpr double poisson = 0.3;

std::size_t row_of_peak(const std::vector<double>& values, std::size_t first = 0) {
  return std::max_element(values.begin() + static_cast<std::ptrdiff_t>(first), values.end()) - values.begin();
}

/// ISO 6892-1, A.3.6: the force falls far faster than in the step before. Empty if the record ends without that.
std::optional<std::size_t> last_row_before_fracture(const std::vector<double>& stress_mpa) {
  const std::size_t peak = std::max<std::size_t>(row_of_peak(stress_mpa), 1);
  // A drop from the upper yield point, or a serration, does not end near zero.
  if (stress_mpa.back() > 0.3 * stress_mpa[peak]) {
    return std::nullopt;
  }
  for (std::size_t i = peak; i + 1 < stress_mpa.size(); ++i) {
    const double drop_mpa = stress_mpa[i] - stress_mpa[i + 1];
    const bool is_sudden =
        drop_mpa > 0.03 * stress_mpa[peak] && drop_mpa > 5.0 * std::abs(stress_mpa[i - 1] - stress_mpa[i]);
    if ((is_sudden || stress_mpa[i + 1] < 0.3 * stress_mpa[peak]) &&
        stress_mpa[row_of_peak(stress_mpa, i + 1)] < stress_mpa[i] - 0.5 * drop_mpa) {
      return i;
    }
  }
  return std::nullopt;
}

/// Drops rows without a stress, and rows without a strain unless all later ones lack it too.
void close_gaps(TensileTest& test) {
  const auto last = std::find_if(test.strain.rbegin(), test.strain.rend(), [](double e) { return !std::isnan(e); });
  std::fill(test.strain.rbegin(), last, -INFINITY);
  std::vector<std::vector<double>*> series{&test.stress_mpa, &test.strain};
  if (!test.width_loss.empty()) {
    std::ranges::replace_if(
        test.width_loss, [](double loss) { return std::isnan(loss); }, -INFINITY);
    series.push_back(&test.width_loss);
  }
  io::drop_incomplete_rows(series);
  if (test.stress_mpa.size() < fewest_rows) {
    throw Refusal({.file = test.source, .problem = "the test has under 20 points", .cure = "export the whole test"});
  }
}

/// An extensometer that is taken off gives nothing, freezes or springs back, and may jerk first.
void end_strain_where_it_stops(TensileTest& test) {
  std::vector<double>& strain = test.strain;
  strain.resize(row_of_peak(strain) + 1);
  constexpr std::size_t recent = 12;
  if (strain.size() == test.stress_mpa.size() || strain.size() < 3 * recent) {
    return;
  }
  const std::size_t first = strain.size() - recent;
  const double usual_step = (strain[first] - strain[first - recent]) / recent;
  for (std::size_t i = first + 1; i < strain.size(); ++i) {
    if (std::abs(strain[i] - strain[i - 1]) > 10.0 * std::abs(usual_step) + 1e-3) {
      strain.resize(i);
    }
  }
}

double plastic_elongation(const Specimen& specimen, std::size_t row) {
  return specimen.test.strain[row] - specimen.test.stress_mpa[row] / specimen.modulus_mpa;
}

void check_peak_is_passed(const Specimen& specimen, std::size_t peak) {
  const std::span stress = specimen.test.stress_mpa;
  const std::size_t part = std::max<std::size_t>(stress.size() / 20, 2);
  const double end_mpa = mean(stress.last(part));
  const bool is_rising =
      end_mpa > 1.001 * mean(stress.last(2 * part).first(part)) && stress.back() > 0.98 * specimen.rm_mpa;
  const bool has_hardened = specimen.rm_mpa > 1.02 * specimen.rp02_mpa &&
                            (peak >= specimen.test.strain.size() || plastic_elongation(specimen, peak) > 0.005);
  if (is_rising || (!has_hardened && stress.back() > 0.9 * specimen.rp02_mpa)) {
    throw Refusal({.file = specimen.test.source,
                   .problem = "the record ends before the force has passed its maximum",
                   .cure = "export the whole test; the file may be cut off"});
  }
}

/// Rm is the greatest stress after yield, even where the upper yield point is higher. Returns its row.
std::size_t find_strengths(Specimen& specimen, std::size_t proof_row) {
  const std::vector<double>& stress = specimen.test.stress_mpa;
  const auto proof = stress.begin() + static_cast<std::ptrdiff_t>(proof_row);
  if (const double early_mpa = *std::max_element(stress.begin(), proof); early_mpa > 1.01 * specimen.rp02_mpa) {
    specimen.upper_yield_mpa = early_mpa;
  }
  const std::size_t peak = row_of_peak(stress, proof_row);
  specimen.rm_mpa = std::max(stress[peak], specimen.rp02_mpa);
  return peak;
}

void find_elongations(Specimen& specimen, std::size_t peak, bool has_fracture) {
  TensileTest& test = specimen.test;
  const std::size_t last = test.strain.size() - 1;
  if (peak > last) {
    test.warnings.push_back(
        fmt::format("the strain ends at {:.1f} %, before the greatest force, so the elongations are unknown",
                    100.0 * test.strain.back()));
    return;
  }
  specimen.total_strain_at_rm = test.strain[peak];
  specimen.uniform_elongation = plastic_elongation(specimen, peak);
  double first_strain = test.strain[peak];
  double last_strain = test.strain[peak];
  for (std::size_t i = peak / 2; i <= last; ++i) {
    if (test.stress_mpa[i] > 0.999 * specimen.rm_mpa) {
      first_strain = std::min(first_strain, test.strain[i]);
      last_strain = std::max(last_strain, test.strain[i]);
    }
  }
  specimen.uniform_elongation_spread = (last_strain - first_strain) / 2;
  const bool follows_to_end = test.stress_mpa[last] - test.stress_mpa.back() < 0.02 * specimen.rm_mpa;
  if (follows_to_end && (has_fracture || test.stress_mpa.back() < 0.95 * specimen.rm_mpa)) {
    specimen.total_elongation = plastic_elongation(specimen, last);
    if (!has_fracture) {
      test.warnings.emplace_back("the record shows no fracture, so the total elongation is that of its last row");
    }
  }
}

struct TruePoints {
  std::vector<double> plastic_strain;  ///< Never falling.
  std::vector<double> stress_mpa;
  std::vector<std::size_t> rows;
};

/// Leaves out where the strain steps back, as in an unloading loop, and the relaxation during a pause.
TruePoints true_points(const Specimen& specimen, std::size_t last_row) {
  TruePoints points;
  const TensileTest& test = specimen.test;
  double greatest_strain = -INFINITY;
  for (std::size_t i = 0; i <= last_row; ++i) {
    const double stress_mpa = test.stress_mpa[i] * (1.0 + test.strain[i]);
    const double plastic = std::log1p(test.strain[i]) - stress_mpa / specimen.modulus_mpa;
    if (test.strain[i] > greatest_strain && stress_mpa > 0.5 * specimen.rp02_mpa) {
      points.plastic_strain.push_back(points.rows.empty() ? plastic : std::max(plastic, points.plastic_strain.back()));
      points.stress_mpa.push_back(stress_mpa);
      points.rows.push_back(i);
    }
    greatest_strain = std::max(greatest_strain, test.strain[i]);
  }
  return points;
}

/// A straight line through the points near each strain of the result.
material::Tabulated smoothed(const TruePoints& points) {
  const std::vector<double>& strains = points.plastic_strain;
  const std::vector<double>& grid = measurement::result_strains();
  material::Tabulated flow{{0.0}, {0.0}};
  for (std::size_t i = 1; i < grid.size() && flow.plastic_strain.back() < strains.back(); ++i) {
    const double strain = std::min(grid[i], strains.back());
    const double reach = (grid[i] - grid[i - 1]) / 2;
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(strains, strain - reach) - strains.begin());
    const auto end = static_cast<std::size_t>(std::ranges::upper_bound(strains, strain + reach) - strains.begin());
    const bool is_dense = end >= first + 4 && strains[first] < strain && strains[end - 1] >= strain;
    flow.plastic_strain.push_back(strain);
    flow.flow_stress_mpa.push_back(is_dense
                                       ? fit_straight_line(std::span(strains).subspan(first, end - first),
                                                           std::span(points.stress_mpa).subspan(first, end - first))
                                             .at(strain)
                                       : interpolate(strains, points.stress_mpa, strain));
  }
  // A solver needs a curve that does not soften, so a yield point is cut down to the lower yield stress.
  std::vector<double>& stress = flow.flow_stress_mpa;
  for (std::size_t i = stress.size() - 2; i > 0; --i) {
    stress[i] = std::min(stress[i], stress[i + 1]);
  }
  // First yield is lost in the noise of the elastic line, so the curve is continued straight to it.
  stress[0] = std::max(2.0 * stress[1] - stress[2], 0.7 * stress[1]);
  return flow;
}

void find_n_and_r(Specimen& specimen, const TruePoints& points) {
  const TensileTest& test = specimen.test;
  const double to = std::min(points.plastic_strain.back(), std::log1p(0.2));
  const double from = std::max({std::min(to / 2, std::log1p(0.1)), 1.2 * plateau_end(specimen.flow), 0.01});
  std::vector<double> log_strains;
  std::vector<double> log_stresses;
  double length_by_width = 0.0;
  double length_squared = 0.0;
  for (std::size_t i = 0; i < points.rows.size(); ++i) {
    const double length = points.plastic_strain[i];
    if (length < from || length > to) {
      continue;
    }
    log_strains.push_back(std::log(length));
    log_stresses.push_back(std::log(points.stress_mpa[i]));
    if (!test.width_loss.empty() && std::isfinite(test.width_loss[points.rows[i]] - test.width_loss[0])) {
      const double elastic_loss =
          poisson * (test.stress_mpa[points.rows[i]] - test.stress_mpa[0]) / specimen.modulus_mpa;
      length_by_width += length * std::log1p(elastic_loss - (test.width_loss[points.rows[i]] - test.width_loss[0]));
      length_squared += length * length;
    }
  }
  if (log_strains.size() < 5 || to < 1.25 * from) {
    return;
  }
  specimen.n_from_strain = from;
  specimen.n_to_strain = to;
  specimen.n_value = fit_straight_line(log_strains, log_stresses).slope;
  // The volume stays, so what the width does not lose of the length's gain, the thickness does.
  if (const double width_share = -length_by_width / length_squared; width_share > 0.1 && width_share < 0.9) {
    specimen.r_value = width_share / (1.0 - width_share);
  } else if (!test.width_loss.empty()) {
    specimen.test.warnings.emplace_back("the width record gives no plausible r-value; check its unit and the width");
  }
}

void warn_of_doubts(Specimen& specimen) {
  TensileTest& test = specimen.test;
  if (test.strain_is_from_crosshead) {
    test.warnings.emplace_back(
        "the strain is the crosshead's, so the elastic slope is no modulus and the elongations are rough");
  } else if (specimen.modulus_mpa < 55e3 || specimen.modulus_mpa > 240e3) {
    test.warnings.push_back(
        fmt::format("the elastic slope is {:.0f} GPa; check the area, the gauge length and the extensometer",
                    specimen.modulus_mpa / 1e3));
  }
}

}  // namespace

Specimen evaluate(TensileTest test) {
  close_gaps(test);
  const std::optional<std::size_t> fracture = last_row_before_fracture(test.stress_mpa);
  if (fracture) {
    test.stress_mpa.resize(*fracture + 1);
    test.strain.resize(*fracture + 1);
  }
  end_strain_where_it_stops(test);
  const ProofStress proof = find_proof_stress(test);
  std::ranges::for_each(test.strain, [&](double& strain) { strain -= proof.strain_at_zero; });
  Specimen specimen{.test = std::move(test),
                    .modulus_mpa = proof.modulus_mpa,
                    .rp02_mpa = proof.rp02_mpa,
                    .rp02_spread_mpa = proof.spread_mpa};
  const std::size_t peak = find_strengths(specimen, proof.row);
  if (!fracture) {
    check_peak_is_passed(specimen, peak);
  }
  find_elongations(specimen, peak, fracture.has_value());
  const TruePoints points = true_points(specimen, std::min(peak, specimen.test.strain.size() - 1));
  if (points.rows.empty() || points.plastic_strain.back() < 1.5e-3) {
    throw Refusal({.file = specimen.test.source,
                   .problem = "the record shows no plastic flow",
                   .cure = "check the strain column"});
  }
  specimen.flow = smoothed(points);
  find_n_and_r(specimen, points);
  warn_of_doubts(specimen);
  return specimen;
}

}  // namespace sheetlab::tensile
