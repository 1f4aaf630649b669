#pragma once

#include <string>

#include "io/json.hpp"
#include "measurement/flow_result.hpp"
#include "report/page.hpp"

/// The parts that every flow-curve result shares, whichever test it comes from.
namespace sheetlab::report {

/// The keys of the schema sheetlab.flow-curve/1.
[[nodiscard]] Json flow_json(const measurement::FlowResult& result);
[[nodiscard]] Json estimate_json(const measurement::Estimate& estimate);
/// In whole numbers: "684 (610 to 750)".
[[nodiscard]] std::string estimate_text(const measurement::Estimate& estimate);
[[nodiscard]] measurement::Estimate stress_at(const measurement::FlowResult& result, double strain);

/// Its first two columns are what --flow-curve reads.
[[nodiscard]] std::string flow_csv(const measurement::FlowResult& result);

[[nodiscard]] TextTable flow_table(const measurement::FlowResult& result);

/// The curve up to `last_strain`, with its band, and dashed where it is extrapolated.
[[nodiscard]] Chart flow_chart(const measurement::FlowResult& result, double last_strain, int colour = 0);

}  // namespace sheetlab::report
