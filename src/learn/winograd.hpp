#pragma once

#include <hwy/aligned_allocator.h>

#include "learn/conv_network.hpp"

namespace sheetlab::learn {

/// A 3 x 3 convolution with its ReLU in a quarter of the multiplications, as F(4 x 4, 3 x 3) of Lavin and Gray (2016).
/// oneDNN has this for AVX-512 alone. It is for inference, and good to about 1e-5.
struct Winograd {
  explicit Winograd(const PlacedLayer& placed);

  /// Narrow layers would spend more on the transforms than they save.
  [[nodiscard]] static bool suits(const PlacedLayer& layer);

  /// The parameters must outlive their use.
  void load(const float* parameters);
  void convolve(const float* image, float* result);

  PlacedLayer layer;
  const float* biases = nullptr;
  /// All transformed, with one part for each of a tile's 36 places.
  hwy::AlignedFreeUniquePtr<float[]> weights, inputs, products;
};

}  // namespace sheetlab::learn
