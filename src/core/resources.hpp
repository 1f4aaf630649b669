#pragma once

#include <map>
#include <string_view>

namespace sheetlab {

/// The files built into the program (models, report assets), by file name.
[[nodiscard]] const std::map<std::string_view, std::string_view>& resources();

[[nodiscard]] inline std::string_view resource(std::string_view name) { return resources().at(name); }

}  // namespace sheetlab
