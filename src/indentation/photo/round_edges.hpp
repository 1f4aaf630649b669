#pragma once

#include <vector>

#include "indentation/photo/sectors.hpp"

namespace sheetlab::indentation {

/// A circle along which the brightness steps sharply. Each figure is the median over the visible sectors.
struct RoundEdge {
  Circle circle;
  double contrast = 0.0;  ///< See Sectors::contrast().
  double beyond = 0.0;    ///< The brightness at 1.35 radii, if the picture reaches that far.
  double outside = 0.0;   ///< Just outside, past the blur.
  double inside = 0.0;    ///< Just inside.
  double deeper = 0.0;    ///< At 0.8 radii.
  double middle = 0.0;    ///< Near the centre.
  bool is_cut = false;    ///< By the picture's border.

  [[nodiscard]] bool is_dark_inside() const { return contrast > 0.0; }
};

/// All such circles in a picture whose mean brightness is 1, the smallest first.
[[nodiscard]] std::vector<RoundEdge> find_round_edges(const cv::Mat1f& picture);

}  // namespace sheetlab::indentation
