#include "learn/conv_network.hpp"

#include <cmath>

namespace sheetlab::learn {

ConvNetwork::ConvNetwork(ImageShape input, const std::vector<LayerSpec>& specs) {
  std::size_t count = 0;
  for (const LayerSpec& spec : specs) {
    PlacedLayer layer{.spec = spec, .input = input, .output = input, .first_parameter = count};
    if (spec.kind == LayerSpec::Kind::convolution) {
      layer.output = {(input.height - 1) / spec.stride + 1, (input.width - 1) / spec.stride + 1, spec.outputs};
      layer.weights = ImageShape{spec.kernel, spec.kernel, input.channels}.size() * spec.outputs;
    } else if (spec.kind == LayerSpec::Kind::max_pool) {
      layer.output = {input.height / spec.stride, input.width / spec.stride, input.channels};
    } else if (spec.kind == LayerSpec::Kind::dense) {
      layer.output = {.channels = spec.outputs};
      layer.weights = input.size() * spec.outputs;
    }
    layer.biases = spec.outputs;
    count += layer.weights + layer.biases;
    input = layer.output;
    layers.push_back(layer);
  }
  parameters.resize(count);
}

void ConvNetwork::randomise(Random& random) {
  for (const PlacedLayer& layer : layers) {
    for (std::size_t i = 0; i < layer.weights; ++i) {
      const double fan_in = static_cast<double>(layer.weights) / static_cast<double>(layer.biases);
      parameters[layer.first_parameter + i] =
          static_cast<float>(random.normal(0.0, std::sqrt((layer.spec.relu ? 2.0 : 1.0) / fan_in)));
    }
  }
}

}  // namespace sheetlab::learn
