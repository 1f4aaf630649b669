#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <vector>

namespace sheetlab::measurement {

using Position = std::array<float, 3>;

enum class StrainMeasure { log, engineering, green, stretch };

/// How a file writes its strains.
struct StrainScale {
  StrainMeasure measure = StrainMeasure::log;
  float to_ratio = 1.0F;  ///< 0.01 for per cent.

  [[nodiscard]] float true_strain(float written) const {
    const float ratio = written * to_ratio;
    return measure == StrainMeasure::log           ? ratio
           : measure == StrainMeasure::engineering ? std::log(1.0F + ratio)
           : measure == StrainMeasure::green       ? std::log(1.0F + 2.0F * ratio) / 2.0F
                                                   : std::log(ratio);
  }
};

/// One stage of a DIC export.
struct DicStage {
  struct Facet {
    int column = 0;  ///< Or the point's id, where there is no grid.
    int row = 0;
    Position position_mm{};  ///< Deformed.
    float major = 0.0F;
    float minor = 0.0F;
  };
  enum class Layout { grid, scattered, section };
  /// `unnamed` strains are as written, in a measure or unit that the file does not state.
  enum class Strains { true_strain, unnamed, none };

  std::optional<long> stage;
  std::optional<double> time_s;
  std::optional<double> thickness_mm;
  std::vector<Facet> facets;               ///< The valid ones, in the order of the file.
  std::vector<Position> displacements_mm;  ///< By facet; empty if the file has none.
  Layout layout = Layout::grid;
  Strains strains = Strains::true_strain;
  double axis_strain = 0.0;  ///< The median size of the strains along x and y as written, if the file has those.
};

/// True strains on a grid of material points; x runs fastest. NaN marks a lost point.
struct StrainFrame {
  long stage = 0;  ///< The number in the user's export.
  double time_s = 0.0;
  std::vector<float> major;
  std::vector<float> minor;
  std::vector<Position> positions_mm;  ///< Empty where unknown or no longer needed.
};

/// The strain fields of one specimen, in order of time.
struct StrainSequence {
  /// With `sections`, each column is one section across the crack. A `point` is a grid of one.
  enum class Coverage { field, sections, point };

  int columns = 0;
  int rows = 0;
  double pitch_x_mm = 0.0;  ///< In the undeformed sheet.
  double pitch_y_mm = 0.0;
  std::vector<StrainFrame> frames;
  Coverage coverage = Coverage::field;
};

}  // namespace sheetlab::measurement
