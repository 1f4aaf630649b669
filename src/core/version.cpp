#include "core/version.hpp"

namespace sheetlab {

const char* version() { return SHEETLAB_VERSION; }

}  // namespace sheetlab
