#include <fmt/core.h>

#include <algorithm>
#include <boost/math/tools/minima.hpp>

#include "core/errors.hpp"
#include "core/option_range.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "core/series.hpp"
#include "forming/prediction/marciniak.hpp"
#include "forming/prediction/prediction.hpp"

namespace sheetlab::forming {
namespace {

constexpr const char* name = "Marciniak and Kuczynski's model";
constexpr double deepest_groove = 0.9;
constexpr double shallowest_groove = 0.99999;
constexpr double highest_major = 1.5;

GroovedSheet sheet_of(const measurement::FlowResult& flow, const PredictionOptions& options) {
  require_range("the imperfection f0", options.imperfection.value_or(deepest_groove), deepest_groove,
                shallowest_groove);
  require_range("the rate sensitivity", options.rate_sensitivity, 0.0, 0.05);
  const int exponent = options.barlat_exponent.value_or(options.metal.value_or(material::steel).barlat_exponent);
  GroovedSheet sheet{.hardening = SmoothHardening(flow.curve),
                     .yield = material::YieldFunction::named(options.yield_function,
                                                             options.r_values.value_or(material::RValues{}), exponent),
                     .rate_sensitivity = options.rate_sensitivity,
                     .is_along_rolling = options.is_along_rolling};
  sheet.imperfection = options.imperfection.value_or(sheet.imperfection);
  return sheet;
}

double major_on(const GroovedSheet& sheet, double path, std::optional<double> near_rad = {}) {
  const auto limit = groove_limit(sheet, path, near_rad);
  return limit ? limit->major : highest_major;
}

/// Least squares in the major strain, each measured point on its own path. Returns the rms misfit.
double calibrate(GroovedSheet& sheet, const measurement::StrainPoints& measured) {
  const auto misfit = [&](double log_depth) {
    sheet.imperfection = 1.0 - std::exp(log_depth);
    std::vector<double> squares(measured.major.size());
    parallel_for(squares.size(), [&](std::size_t i) {
      const double path = std::clamp(measured.minor[i] / measured.major[i], uniaxial_path(sheet), 1.0);
      squares[i] = std::pow(major_on(sheet, path) - measured.major[i], 2);
    });
    return mean(squares);
  };
  const double low = std::log(1.0 - shallowest_groove);
  const double high = std::log(1.0 - deepest_groove);
  std::uintmax_t most_rounds = 30;
  const double best = boost::math::tools::brent_find_minima(misfit, low, high, 12, most_rounds).first;
  if (best < low + 0.05 || best > high - 0.05) {
    throw Refusal({.problem = fmt::format("the measured limit lies {} than any imperfection explains",
                                          best < low + 0.05 ? "higher" : "lower"),
                   .cure = best < low + 0.05
                               ? "give --rate-sensitivity, and calibrate on a cross-section limit, not the neck's own"
                               : "check that the flow curve and the limit are of one material"});
  }
  return std::sqrt(misfit(best));
}

std::vector<double> paths_of(const GroovedSheet& sheet) {
  std::vector<double> paths = linspace(uniaxial_path(sheet), 0.0, 6);
  paths.back() = 0.0;
  paths.insert(paths.end(), {0.05, 0.1, 0.2, 0.3, 0.4, 0.55, 0.7, 0.85, 1.0});
  return paths;
}

void add_band(const measurement::FlowResult& flow, const GroovedSheet& sheet, const std::vector<GrooveLimit>& limits,
              measurement::LimitCurve& curve) {
  const FlowVariants variants(flow);
  std::vector<double> paths(limits.size());
  std::ranges::transform(limits, paths.begin(), [](const GrooveLimit& limit) { return limit.minor / limit.major; });
  std::vector<std::vector<double>> majors(paths.size(), std::vector<double>(variants.curves.size()));
  Progress progress("the band", variants.curves.size());
  parallel_for(variants.curves.size(), [&](std::size_t k) {
    GroovedSheet variant = sheet;
    variant.hardening = SmoothHardening(variants.curves[k]);
    for (std::size_t i = 0; i < paths.size(); ++i) {
      majors[i][k] = major_on(variant, paths[i], limits[i].angle_rad);
    }
    progress.advance();
  });
  for (std::size_t i = 0; i < paths.size() && !variants.curves.empty(); ++i) {
    const auto [low, high] = variants.band(majors[i], curve.major[i]);
    curve.low.add(paths[i] * low, std::max(low, 1e-4));
    curve.high.add(paths[i] * high, high);
  }
}

void add_assumptions(const PredictionOptions& options, const GroovedSheet& sheet, Prediction& prediction) {
  std::vector<std::string>& warnings = prediction.warnings;
  if (!options.imperfection && options.measured.major.empty()) {
    warnings.push_back(fmt::format(
        "the imperfection of {:g} is assumed, and is not in the band; calibrate it with --plane-strain-limit",
        sheet.imperfection));
  }
  if (!options.r_values) {
    warnings.emplace_back("no r-values are given, so the sheet is taken as isotropic");
  }
  if (sheet.yield.exponent == 2) {
    warnings.emplace_back("a quadratic yield function mostly puts the right side far too high; barlat89 is safer");
  }
}

}  // namespace

Prediction predict_marciniak(const measurement::FlowResult& flow, const PredictionOptions& options) {
  require_within(name, "the thickness in mm", options.thickness_mm, 0.1, 4.0,
                 "a plate is not in plane stress; measure its limits");
  GroovedSheet sheet = sheet_of(flow, options);
  Prediction prediction;
  if (!options.measured.major.empty()) {
    prediction.figures.emplace_back("calibration_misfit", calibrate(sheet, options.measured));
  }
  const std::vector<double> paths = paths_of(sheet);
  std::vector<std::optional<GrooveLimit>> limits(paths.size());
  parallel_for(paths.size(), [&](std::size_t i) { limits[i] = groove_limit(sheet, paths[i]); });
  std::vector<GrooveLimit> found;
  measurement::LimitCurve& curve = prediction.curve;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const auto& limit = limits[i];
    if (paths[i] == 0.0) {
      require_within(name, "the plane-strain limit", limit ? limit->major : highest_major, 0.005, 0.8,
                     "check that the flow curve hardens as a sheet metal does");
    }
    if (limit && limit->major > 0.0 && (curve.minor.empty() || limit->minor > curve.minor.back())) {
      found.push_back(*limit);
      curve.add(limit->minor, limit->major);
      prediction.extrapolated_share.push_back(std::max(1.0 - flow.supported_strain / limit->groove_strain, 0.0));
    }
  }
  add_band(flow, sheet, found, curve);
  prediction.figures.insert(prediction.figures.begin(), {{"imperfection", sheet.imperfection},
                                                         {"yield_exponent", sheet.yield.exponent},
                                                         {"rate_sensitivity", sheet.rate_sensitivity}});
  add_assumptions(options, sheet, prediction);
  return prediction;
}

}  // namespace sheetlab::forming
