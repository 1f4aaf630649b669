#pragma once

#include <string>

#include "api/outcome.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::api {

struct RigRequest {
  std::string name;           ///< A TOML file or a preset.
  double thickness_mm = 0.0;  ///< Replaces the rig's unless 0.
  std::string metal;          ///< Replaces the rig's prior unless empty.
};

/// A rig with a thickness and a modulus, and a prior if `needs_prior`. Throws InputError for what is missing.
[[nodiscard]] measurement::Rig load_rig(const RigRequest& request, Inputs& inputs, bool needs_prior = true);

}  // namespace sheetlab::api
