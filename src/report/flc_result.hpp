#pragma once

#include <optional>
#include <string>
#include <vector>

#include "forming/evaluation.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

/// The keys of the schema sheetlab.flc/1.
[[nodiscard]] Json flc_json(const forming::CampaignResult& campaign, std::optional<double> thickness_mm,
                            const std::vector<std::string>& warnings);

/// curves.csv, limits.csv and paths.csv.
[[nodiscard]] std::vector<io::File> flc_tables(const forming::CampaignResult& campaign);

[[nodiscard]] TextTable specimen_table(const forming::CampaignResult& campaign);
[[nodiscard]] TextTable recommended_table(const forming::CampaignResult& campaign);

/// `origin` says in a sentence where the model comes from.
[[nodiscard]] std::string flc_page(const forming::CampaignResult& campaign, const std::string& origin,
                                   const std::vector<std::string>& warnings);

}  // namespace sheetlab::report
