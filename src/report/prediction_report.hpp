#pragma once

#include "forming/prediction/prediction.hpp"
#include "io/json.hpp"

namespace sheetlab::report {

/// The schema sheetlab.flc/1, with no specimens and a key "prediction".
[[nodiscard]] Json prediction_json(const forming::Prediction& prediction, const measurement::FlowResult& flow);
[[nodiscard]] std::string prediction_csv(const forming::Prediction& prediction);
[[nodiscard]] std::string prediction_summary(const forming::Prediction& prediction);
/// `measured` is what the imperfection was calibrated on, or empty.
[[nodiscard]] std::string prediction_html(const forming::Prediction& prediction, const measurement::FlowResult& flow,
                                          const measurement::StrainPoints& measured);

}  // namespace sheetlab::report
