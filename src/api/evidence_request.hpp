#pragma once

#include <string>
#include <vector>

#include "api/outcome.hpp"
#include "indentation/estimator.hpp"
#include "io/curve_file.hpp"
#include "io/height_map_file.hpp"

namespace sheetlab::api {

/// How to read files that do not say everything themselves.
struct ReadingOptions {
  io::CurveColumns curve;
  io::HeightMapOptions map;
  int test = 0;  ///< Of a file with several curves, from 1; 0 takes all as repeats.
  double pixel_um = 0.0;
  std::vector<double> colour_range_um;  ///< Low and high.
  std::string palette;
};

/// Each file or diameter may end in its own force: "a.png@294N".
struct EvidenceRequest {
  std::vector<std::string> files;  ///< Recognised from their content.
  std::vector<std::string> curves;
  std::vector<std::string> profiles;
  std::vector<std::string> height_maps;
  std::vector<std::string> colour_maps;
  std::vector<std::string> photos;
  std::vector<std::string> diameters_um;
  std::vector<std::string> hardnesses;  ///< "62HR30N"
  ReadingOptions reading;
};

struct ReadEvidence {
  indentation::Evidence evidence;
  indentation::Figures measured;  ///< Means over the repeats.
  std::vector<std::string> warnings;
};

/// Throws InputError if there is no evidence at all.
[[nodiscard]] ReadEvidence read_evidence(const EvidenceRequest& request, Inputs& inputs);

/// For the result's record.
[[nodiscard]] Json options_json(const EvidenceRequest& request);

}  // namespace sheetlab::api
