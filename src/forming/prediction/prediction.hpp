#pragma once

#include <optional>
#include <string>
#include <vector>

#include "material/sheet_metal.hpp"
#include "material/yield_function.hpp"
#include "measurement/flow_result.hpp"
#include "measurement/limit_curve.hpp"

/// Forming limit curves from tensile data.
namespace sheetlab::forming {

struct PredictionOptions {
  double thickness_mm = 0.0;
  std::optional<material::SheetMetal> metal;  ///< Empty if neither the user nor the flow curve tells.
  std::optional<material::RValues> r_values;

  std::string yield_function = "barlat89";
  std::optional<int> barlat_exponent;
  std::optional<double> imperfection;
  measurement::StrainPoints measured;  ///< Limits to calibrate the imperfection on.
  double rate_sensitivity = 0.0;
  bool is_along_rolling = false;

  std::optional<double> a80_percent;
  std::optional<double> least_a80_percent;  ///< Over the test directions.
};

struct Prediction {
  measurement::LimitCurve curve;
  /// By point: the share of the strain that the method read off the flow curve beyond its supported part.
  std::vector<double> extrapolated_share;
  std::vector<std::pair<std::string, double>> figures;  ///< What the method used or found.
  std::vector<std::string> warnings;
};

/// These throw Refusal for a material or thickness outside their range, and InputError for missing options.
[[nodiscard]] Prediction predict_marciniak(const measurement::FlowResult& flow, const PredictionOptions& options);
[[nodiscard]] Prediction predict_keeler(const measurement::FlowResult& flow, const PredictionOptions& options);
[[nodiscard]] Prediction predict_abspoel(const measurement::FlowResult& flow, const PredictionOptions& options);

/// Curves that the flow curve's uncertainty allows, of which a band leaves out `outside` at each end. They are its own
/// draws if it has any; else they run along and across its interval, since a limit hangs on the slope.
struct FlowVariants {
  std::vector<material::Tabulated> curves;
  std::size_t outside = 0;

  explicit FlowVariants(const measurement::FlowResult& flow);
  /// The band of a figure that takes these values on the curves, widened to hold `middle`.
  [[nodiscard]] std::pair<double, double> band(std::vector<double> values, double middle) const;
};

/// Throws Refusal unless `value` lies within the method's range.
void require_within(const char* method, const char* what, double value, double low, double high, const char* cure);

}  // namespace sheetlab::forming
