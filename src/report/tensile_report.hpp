#pragma once

#include <string>
#include <vector>

#include "io/json.hpp"
#include "report/page.hpp"
#include "tensile/tensile_result.hpp"

namespace sheetlab::report {

/// The flow-curve schema, with the specimens under "measured" and the fitted laws under "extension".
[[nodiscard]] Json tensile_json(const tensile::TensileResult& result, const std::vector<tensile::Specimen>& specimens);

[[nodiscard]] TextTable specimen_table(const std::vector<tensile::Specimen>& specimens);
[[nodiscard]] std::string specimen_csv(const std::vector<tensile::Specimen>& specimens);
[[nodiscard]] std::string tensile_html(const tensile::TensileResult& result,
                                       const std::vector<tensile::Specimen>& specimens);

}  // namespace sheetlab::report
