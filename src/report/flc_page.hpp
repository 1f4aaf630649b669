#pragma once

#include "forming/evaluation.hpp"

namespace sheetlab::report {

/// `origin` says in a sentence where the model comes from.
[[nodiscard]] std::string flc_page(const forming::CampaignResult& campaign, std::optional<double> thickness_mm,
                                   const std::string& origin, const std::vector<std::string>& warnings);

}  // namespace sheetlab::report
