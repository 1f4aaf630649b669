#pragma once

#include "io/files.hpp"
#include "measurement/campaign_notes.hpp"

namespace sheetlab::io {

/// Specimen names come in lower case. Throws InputError, for an unknown key too.
[[nodiscard]] measurement::CampaignNotes read_campaign_notes(const File& file);

}  // namespace sheetlab::io
