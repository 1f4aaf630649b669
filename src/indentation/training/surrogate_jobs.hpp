#pragma once

#include "core/random.hpp"
#include "fem/indent/indentation.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// A random test from everything that a shipped surrogate covers for one tip shape.
[[nodiscard]] fem::IndentJob draw_general_job(measurement::TipShape shape, Random& random);

/// A random test on one rig, with materials from its prior and well around it.
[[nodiscard]] fem::IndentJob draw_rig_job(const measurement::Rig& rig, Random& random);

}  // namespace sheetlab::indentation
