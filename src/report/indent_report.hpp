#pragma once

#include <optional>

#include "indentation/estimator.hpp"
#include "io/json.hpp"

namespace sheetlab::report {

struct IndentReport {
  const indentation::Evidence& evidence;
  const indentation::IndentResult& result;
  indentation::Figures measured;
  std::optional<measurement::FlowResult> comparison;  ///< A tensile test of the same material.
};

[[nodiscard]] Json indent_json(const IndentReport& report);
[[nodiscard]] std::string indent_summary(const IndentReport& report);
[[nodiscard]] std::string indent_html(const IndentReport& report);

}  // namespace sheetlab::report
