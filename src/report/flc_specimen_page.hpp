#pragma once

#include "forming/evaluation.hpp"
#include "report/page.hpp"

namespace sheetlab::report {

/// The specimen's section of a campaign's page.
void add_specimen(Page& page, const forming::SpecimenResult& specimen, const std::vector<std::string>& methods);

}  // namespace sheetlab::report
