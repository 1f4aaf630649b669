#pragma once

#include "indentation/estimator.hpp"
#include "io/json.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

[[nodiscard]] Json figures_json(const indentation::Figures& figures);

/// Spells the names out for a person: zero_point_um becomes "zero point [um]".
[[nodiscard]] TextTable figures_table(const std::string& heading, const indentation::Figures& figures);

}  // namespace sheetlab::report
