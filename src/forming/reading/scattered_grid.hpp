#pragma once

#include <filesystem>
#include <span>
#include <unordered_map>
#include <vector>

#include "measurement/strain_sequence.hpp"

namespace sheetlab::forming {

/// A grid over points that have only ids. It is as fine as they are, and if they form a square lattice it lies on
/// that, so that nothing is blurred.
class ScatteredGrid {
 public:
  /// Throws InputError, naming `source`, if the points cover no area.
  ScatteredGrid(const measurement::DicStage& reference, const std::filesystem::path& source);

  [[nodiscard]] const measurement::StrainSequence& shape() const { return shape_; }

  /// A node is lost with its nearest point. Points that the reference lacks are ignored.
  [[nodiscard]] measurement::StrainFrame resample(const measurement::DicStage& stage) const;

  /// A point near a node, and its offset in pitches.
  struct Neighbour {
    int point = 0;
    float u = 0.0F;
    float v = 0.0F;
  };

 private:
  measurement::StrainSequence shape_;
  std::unordered_map<int, int> point_of_id_;
  std::size_t points_ = 0;
  std::vector<std::vector<Neighbour>> neighbours_;  ///< By node, the nearest first.
};

}  // namespace sheetlab::forming
