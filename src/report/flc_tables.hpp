#pragma once

#include "forming/evaluation.hpp"
#include "io/files.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

/// curves.csv, limits.csv and paths.csv.
[[nodiscard]] std::vector<io::File> flc_csv_files(const forming::CampaignResult& campaign);

/// Each specimen's major limit strain and stage by method.
[[nodiscard]] TextTable specimen_table(const forming::CampaignResult& campaign);
[[nodiscard]] TextTable recommended_table(const forming::CampaignResult& campaign);
/// Each geometry's mean, scatter and number of limits by method.
[[nodiscard]] TextTable geometry_table(const forming::CampaignResult& campaign);
/// Has only its header if the methods agree.
[[nodiscard]] TextTable disagreement_table(const forming::CampaignResult& campaign);

/// How a specimen ended: "crack", "invalid", "necking (97 %)".
[[nodiscard]] std::string ending_of(const forming::SpecimenResult& specimen);

/// For a terminal.
[[nodiscard]] std::string flc_summary(const forming::CampaignResult& campaign);

}  // namespace sheetlab::report
