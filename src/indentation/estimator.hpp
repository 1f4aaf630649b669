#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "indentation/evidence.hpp"
#include "measurement/flow_result.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

struct IndentModel;

/// Named numbers for the result; a name carries its unit.
using Figures = std::vector<std::pair<std::string, double>>;

/// A piece of evidence beside the method's fit of it.
struct Overlay {
  enum class Kind { curve, profile };
  Kind kind = Kind::curve;
  std::string source;
  std::vector<double> place;  ///< Force in N, or radius in um.
  std::vector<double> measured_um;
  std::vector<double> fitted_um;
  std::size_t loading_points = 0;  ///< A curve's other points are its unloading.
};

struct IndentResult {
  measurement::FlowResult flow;
  Figures corrections;
  Figures diagnostics;
  std::vector<Overlay> overlays;
};

struct EstimatorOptions {
  const IndentModel* model = nullptr;  ///< Needed by the methods that name a shipped model.
  std::uint64_t seed = 0;
  std::string law = "voce";  ///< What inverse-fe fits: voce, swift or hockett-sherby.
};

/// A way from evidence to a flow curve. It throws InputError for evidence that it cannot use, and Refusal where the
/// evidence supports no trustworthy result. The rig is complete.
struct Estimator {
  std::string_view name;
  IndentResult (*estimate)(const Evidence&, const measurement::Rig&, const EstimatorOptions&);
  /// The name of the shipped model that it uses by default; null if it needs none.
  std::string (*shipped_model)(const measurement::Rig&) = nullptr;
};

/// The first is the default.
[[nodiscard]] std::span<const Estimator> estimators();
/// Throws InputError for an unknown name.
[[nodiscard]] const Estimator& find_estimator(std::string_view name);

}  // namespace sheetlab::indentation
