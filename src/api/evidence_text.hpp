#pragma once

#include <string>

#include "indentation/evidence.hpp"

/// Evidence as it is typed on a command line. Each function throws InputError.
namespace sheetlab::api {

struct AtForce {
  std::string text;
  double force_n = 0.0;  ///< 0 if none is given.
};

/// Takes "@294N" or "@30kgf" off the end. The name of an existing file stays whole.
[[nodiscard]] AtForce split_force(const std::string& text);

/// "410", "0.41mm" or "410@588N"; without a unit, in um.
[[nodiscard]] indentation::DiameterEvidence parse_diameter(const std::string& text);

/// "62HR30N" or "210 HBW 2.5/187.5".
[[nodiscard]] indentation::HardnessEvidence parse_hardness(const std::string& text);

}  // namespace sheetlab::api
