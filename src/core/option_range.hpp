#pragma once

#include <fmt/core.h>

#include <string_view>

#include "core/errors.hpp"

namespace sheetlab {

/// Throws InputError unless `value` lies from `low` to `high`.
inline void require_range(std::string_view name, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    throw InputError({.problem = fmt::format("{} is {:g}", name, value),
                      .cure = fmt::format("give a value from {:g} to {:g}", low, high)});
  }
}

}  // namespace sheetlab
