#pragma once

#include <nlohmann/json_fwd.hpp>

namespace sheetlab {

/// Keys keep their order. Source files that build or read one include <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

}  // namespace sheetlab
