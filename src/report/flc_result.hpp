#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/evaluation.hpp"
#include "io/json.hpp"

namespace sheetlab::report {

/// The keys of the schema sheetlab.flc/1.
[[nodiscard]] Json flc_json(const forming::CampaignResult& campaign, std::optional<double> thickness_mm,
                            const std::vector<std::string>& warnings);

}  // namespace sheetlab::report
