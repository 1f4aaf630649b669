#pragma once

#include <cstddef>
#include <vector>

#include "core/random.hpp"

namespace sheetlab::learn {

/// Images are stored row by row, with the channels of a pixel together.
struct ImageShape {
  int height = 1;
  int width = 1;
  int channels = 1;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(height) * width * channels; }
};

struct LayerSpec {
  enum class Kind { convolution, max_pool, dense, dropout, l2_norm };
  Kind kind = Kind::dense;
  int outputs = 0;  ///< Channels of a convolution, or units of a dense layer.
  int kernel = 1;
  int stride = 1;
  bool relu = false;

  /// Zero padding makes the output ceil(size / stride) wide.
  [[nodiscard]] static LayerSpec convolution(int channels, int kernel, int stride) {
    return {Kind::convolution, channels, kernel, stride, true};
  }
  [[nodiscard]] static LayerSpec max_pool() { return {.kind = Kind::max_pool, .kernel = 2, .stride = 2}; }
  [[nodiscard]] static LayerSpec dense(int units, bool relu) { return {.outputs = units, .relu = relu}; }
  /// Drops half of the units in training.
  [[nodiscard]] static LayerSpec dropout() { return {.kind = Kind::dropout}; }
  [[nodiscard]] static LayerSpec l2_norm() { return {.kind = Kind::l2_norm}; }
};

/// A layer within its network. Its parameters are the weights [output][row][column][input], then the biases.
struct PlacedLayer {
  LayerSpec spec;
  ImageShape input;
  ImageShape output;
  std::size_t first_parameter = 0;
  std::size_t weights = 0;
  std::size_t biases = 0;
};

/// A chain of layers that maps an image to a vector.
struct ConvNetwork {
  std::vector<PlacedLayer> layers;
  std::vector<float> parameters;

  /// All parameters start at zero.
  ConvNetwork(ImageShape input, const std::vector<LayerSpec>& specs);

  /// Normal weights scaled as by He et al. (2015).
  void randomise(Random& random);

  [[nodiscard]] std::size_t input_size() const { return layers.front().input.size(); }
  [[nodiscard]] std::size_t output_size() const { return layers.back().output.size(); }
};

}  // namespace sheetlab::learn
