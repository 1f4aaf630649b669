#pragma once

#include <vector>

#include "io/tensile_file.hpp"
#include "measurement/flow_result.hpp"
#include "tensile/hardening_fit.hpp"
#include "tensile/specimen.hpp"

namespace sheetlab::tensile {

struct TensileResult {
  /// The mean of the specimens. Its intervals allow 1 % for the machine and the area, and add the scatter of repeats.
  measurement::FlowResult flow;
  Extension extension;
};

/// Throws Refusal if the specimens are too unlike to be one material.
[[nodiscard]] TensileResult combine(const std::vector<Specimen>& specimens);

/// From one export to its flow curve. Throws InputError or Refusal.
[[nodiscard]] measurement::FlowResult flow_result_of(const io::File& file, const io::TensileOptions& options = {});

}  // namespace sheetlab::tensile
