#pragma once

#include "io/files.hpp"
#include "measurement/flow_result.hpp"

namespace sheetlab::io {

/// A flow curve as a file holds it. What the file leaves out is worked out from the curve, or stays empty.
struct StoredFlow {
  std::string name;              ///< Of its weld zone; else empty.
  std::string zone_kind;         ///< Such as "base-metal".
  measurement::FlowResult flow;  ///< Its `supported_strain` is the curve's end if the file gives none.
  bool states_support = false;
  std::optional<double> r_value;
  std::vector<std::string> sources;  ///< The names of the files that it was measured from.
};

/// The curve of a result JSON or of a table of `plastic strain` and `stress [MPa]`, or each zone's of a weld result,
/// with a warning for a zone that has none.
/// Throws InputError unless the strains start at 0 and rise strictly, and the stresses are positive.
[[nodiscard]] std::vector<StoredFlow> read_flows(const File& file, std::vector<std::string>* warnings = nullptr);

/// The same for a file that must hold exactly one.
[[nodiscard]] StoredFlow read_flow(const File& file);
[[nodiscard]] material::FlowCurve read_flow_curve(const File& file);

/// Whether the file is a flow-curve result, or has a header that names a plastic strain and a stress.
[[nodiscard]] bool has_flow_curve(const File& file);

}  // namespace sheetlab::io
