#pragma once

#include "indentation/bayes/flexible_law.hpp"
#include "indentation/estimator.hpp"
#include "indentation/indent_model.hpp"
#include "indentation/paper/paper_network.hpp"
#include "indentation/profile_shape.hpp"
#include "indentation/solver_job.hpp"
#include "indentation/surface/trace_profile.hpp"
#include "indentation/training/virtual_lab.hpp"
#include "io/model_file.hpp"
#include "support/support.hpp"

namespace sheetlab::indentation {

constexpr material::Voce dp800{531.0, 440.0, 422.0, 27.0};

/// Indents a material on a rig, and reads the result with any method.
struct SimulatedLab {
  measurement::Rig rig;
  LabErrors errors;
  Random random{7};

  [[nodiscard]] fem::IndentSummary indent(const material::FlowCurve& flow) const {
    return solve_or_refuse(job_for(rig, flow));
  }
  [[nodiscard]] CurveEvidence curve(const material::FlowCurve& flow) {
    return {measure_curve(indent(flow), errors, random)};
  }
  [[nodiscard]] ProfileEvidence profile(const material::FlowCurve& flow) {
    return {profile_of(measure_trace(indent(flow), errors, random))};
  }
  [[nodiscard]] DiameterEvidence diameter(const material::FlowCurve& flow) const {
    const fem::IndentSummary run = indent(flow);
    return {"diameter", 2.0 * shape_of({run.radius_um, run.height_um}).dark_radius_um, 0.5, rig.force_n};
  }

  [[nodiscard]] IndentResult read(const Evidence& evidence, std::string_view method = "bayes",
                                  const std::string& law = "voce") const {
    const Estimator& estimator = find_estimator(method);
    const IndentModel model = estimator.shipped_model != nullptr
                                  ? decode_model(io::shipped_model(estimator.shipped_model(rig)))
                                  : IndentModel{};
    return estimator.estimate(evidence, rig, {.model = &model, .law = law});
  }

  /// Over eight steels of the prior, since one noisy case says little.
  [[nodiscard]] double mean_stress_error(bool with_curve, std::string_view method = "bayes") {
    double sum = 0.0;
    for (int i = 0; i < 8; ++i) {
      const material::Voce steel = draw_voce({}, random);
      Evidence evidence{.profiles = {profile(steel)}};
      if (with_curve) {
        evidence.curves.push_back(curve(steel));
      }
      sum += stress_error(read(evidence, method).flow.curve, steel);
    }
    return sum / 8.0;
  }

  [[nodiscard]] std::string refusal(const Evidence& evidence, std::string_view method = "bayes") const {
    return testing::error_of<Refusal>([&] { (void)read(evidence, method); });
  }
};

inline double figure(const Figures& figures, const std::string& name) {
  const auto found = std::ranges::find(figures, name, &Figures::value_type::first);
  return found == figures.end() ? NAN : found->second;
}

}  // namespace sheetlab::indentation
