#pragma once

#include "fem/indent/indentation.hpp"
#include "indentation/render/photo.hpp"
#include "indentation/surface/colour_map.hpp"
#include "indentation/training/image_training.hpp"
#include "indentation/training/training_options.hpp"
#include "measurement/rig.hpp"

namespace sheetlab::indentation {

/// A solver's surface as a 3D microscope and a light microscope would show it.
struct RenderedImages {
  measurement::HeightMap height_map;
  measurement::Image colour_map;  ///< Of that height map, with a colour bar.
  ColourScale colour_scale;
  RenderedPhoto photo;
};

/// The light, the roughness, the tilt and the indent's place vary with `random`. Pixel sizes and the colour range are
/// round numbers. Throws Refusal if the test left no indent.
[[nodiscard]] RenderedImages render_images(const fem::IndentSummary& run, Random& random);

/// Colour images and photos of `options.runs` materials from the rig's prior, read as a lab's would be.
[[nodiscard]] std::vector<LabelledView> render_training_views(const measurement::Rig& rig,
                                                              const TrainingOptions& options);

}  // namespace sheetlab::indentation
