#pragma once

#include "forming/evaluation.hpp"

namespace sheetlab::forming {

/// Where the campaign and its evaluation depart from ISO 12004-2, as far as the files and the user's notes show.
[[nodiscard]] std::vector<std::string> departures(const CampaignResult& campaign, std::optional<double> thickness_mm);

/// What a reader should know before using the curves.
[[nodiscard]] std::vector<std::string> curve_warnings(const CampaignResult& campaign);

}  // namespace sheetlab::forming
