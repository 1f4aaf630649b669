#pragma once

#include <string>

#include "indentation/weld/weld.hpp"

namespace sheetlab::report {

/// The zones, the traverse with its bands, the maps of a grid, and the pooled curves.
[[nodiscard]] std::string weld_html(const indentation::weld::Weld& weld);

}  // namespace sheetlab::report
