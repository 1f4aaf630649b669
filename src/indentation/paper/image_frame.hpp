#pragma once

#include <vector>

#include "indentation/indent_view.hpp"

/// The paper's features compare only between images that are framed, scaled and coloured alike.
namespace sheetlab::indentation {

/// The field of view and the colour scale that all images of one network are brought to.
struct ImageFrame {
  double width_um = 0.0;
  double low_um = 0.0;  ///< The ends of the colour scale; a photo has none.
  double high_um = 0.0;

  /// Makes room for one more indent.
  void widen_for(const IndentView& view);
};

struct FramedImage {
  IndentView::Kind kind = IndentView::Kind::photo;
  int side = 0;  ///< The paper's: 170 for a colour image, 200 for a photo.
  ImageFrame frame;
  double diameter_um = 0.0;
  std::vector<float> values;  ///< Without gaps. Heights count from the frame's inscribed circle.
};

/// Throws Refusal if the image shows too little of the frame.
[[nodiscard]] FramedImage framed(const IndentView& view, const ImageFrame& frame);

/// Something about an image that the features hide, but that must be as it was in the training.
struct Trait {
  double value = 0.0;
  double margin = 0.0;  ///< How far it may lie outside the training's range.
  const char* problem = "";
};
[[nodiscard]] std::vector<Trait> traits_of(const FramedImage& image);

}  // namespace sheetlab::indentation
