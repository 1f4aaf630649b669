#pragma once

#include "indentation/weld/weld.hpp"

namespace sheetlab::indentation::weld {

/// Makes the weld's zones from its bands and the user's names, and gives each indent its place, zone and role.
void assign_zones(const std::vector<Site>& sites, Weld& weld);

}  // namespace sheetlab::indentation::weld
