#pragma once

#include <vector>

#include "fem/membrane/nakajima.hpp"
#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

struct DicOptions {
  double pitch_mm = 0.45;
  double field_mm = 36.0;  ///< The side of the square in view, in the undeformed sheet.
  int window = 5;          ///< Facets a side from which a strain is fitted.
  int dense_stages = 90;   ///< Every frame is kept for this many before the end; before that, one in 2.5 s.
  double noise = 0.0005;   ///< The standard deviation of a strain.
  double lost_share = 0.002;
  bool plc = false;  ///< Overlays travelling Portevin-Le Chatelier bands.

  void validate() const;
};

/// What a faultless DIC system would see.
struct CleanMeasurement {
  measurement::StrainSequence sequence;
  std::vector<std::vector<fem::membrane::Point>> positions_mm;  ///< By frame and facet.
  bool sees_free_edges = false;
};

/// Averages the motion over each facet, and fits the strain over a window of facets.
[[nodiscard]] CleanMeasurement measure(const fem::membrane::NakajimaRun& run, const fem::membrane::NakajimaTest& test,
                                       const DicOptions& options);

}  // namespace sheetlab::forming
