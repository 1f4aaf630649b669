#pragma once

#include <string>
#include <vector>

#include "indentation/indent_view.hpp"
#include "measurement/hardness.hpp"
#include "measurement/indent.hpp"

namespace sheetlab::indentation {

struct CurveEvidence {
  measurement::Curve curve;
  double force_n = 0.0;  ///< 0 is the rig's.
};

struct ProfileEvidence {
  measurement::Profile profile;
  double force_n = 0.0;  ///< 0 is the rig's.
};

struct DiameterEvidence {
  std::string source;
  double diameter_um = 0.0;
  double noise_um = 0.0;  ///< The reading's standard deviation.
  double force_n = 0.0;   ///< 0 is the rig's.
};

struct HardnessEvidence {
  std::string source;
  measurement::HardnessScale scale;
  double number = 0.0;
};

/// Everything that was measured of one material. Each kind's first piece comes from one spot, each second from the
/// next.
struct Evidence {
  std::vector<CurveEvidence> curves;
  std::vector<ProfileEvidence> profiles;
  std::vector<DiameterEvidence> diameters;
  std::vector<HardnessEvidence> hardnesses;
  bool is_one_zone = false;  ///< Pools the repeats however far they differ, as across a zone of a weld.
  /// The pictures behind profiles and diameters of the same source. They are no evidence on top of those.
  std::vector<IndentView> views;
};

}  // namespace sheetlab::indentation
