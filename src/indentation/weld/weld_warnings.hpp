#pragma once

#include "indentation/weld/weld.hpp"

namespace sheetlab::indentation::weld {

/// What limits the trust in a finished weld: doubtful names, bad indents, crowding, and narrow zones.
void add_warnings(bool is_centre_given, Weld& weld);

}  // namespace sheetlab::indentation::weld
