#pragma once

namespace sheetlab {

[[nodiscard]] const char* version();

}  // namespace sheetlab
