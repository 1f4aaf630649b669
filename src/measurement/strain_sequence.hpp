#pragma once

#include <array>
#include <optional>
#include <vector>

namespace sheetlab::measurement {

/// One stage of a DIC export. Strains are true strains.
struct DicStage {
  struct Facet {
    int column = 0;
    int row = 0;
    std::array<float, 3> position_mm{};  ///< Deformed.
    float major = 0.0F;
    float minor = 0.0F;
  };

  std::optional<long> stage;
  std::optional<double> time_s;
  std::optional<double> thickness_mm;
  std::vector<Facet> facets;  ///< The valid ones, in the order of the file.
};

/// True strains on a grid of material points; x runs fastest. NaN marks a lost point.
struct StrainFrame {
  long stage = 0;  ///< The number in the user's export.
  double time_s = 0.0;
  std::vector<float> major;
  std::vector<float> minor;
};

/// The strain fields of one specimen, in order of time.
struct StrainSequence {
  int columns = 0;
  int rows = 0;
  double pitch_x_mm = 0.0;  ///< In the undeformed sheet.
  double pitch_y_mm = 0.0;
  std::vector<StrainFrame> frames;
};

}  // namespace sheetlab::measurement
