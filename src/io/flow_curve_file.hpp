#pragma once

#include "io/files.hpp"
#include "material/hardening.hpp"

namespace sheetlab::io {

/// The tabulated curve of a result JSON, or of a table of `plastic strain` and `stress [MPa]`. Throws InputError
/// unless the strains start at 0 and rise strictly, and the stresses are positive.
[[nodiscard]] material::FlowCurve read_flow_curve(const File& file);

/// Whether the file is a flow-curve result, or has a header that names a plastic strain and a stress.
[[nodiscard]] bool has_flow_curve(const File& file);

}  // namespace sheetlab::io
