#include "forming/siamese/trunks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "forming/siamese/frame_image.hpp"
#include "io/safetensors.hpp"

namespace sheetlab::forming {
using learn::LayerSpec;

learn::ConvNetwork make_trunk(const std::string& name) {
  if (name == "compact") {
    return {frame_image_shape,
            {LayerSpec::convolution(16, 5, 2), LayerSpec::convolution(16, 3, 2), LayerSpec::convolution(32, 3, 1),
             LayerSpec::convolution(32, 3, 2), LayerSpec::convolution(48, 3, 2), LayerSpec::dense(64, true),
             LayerSpec::dense(16, false), LayerSpec::l2_norm()}};
  }
  if (name != "vgg16") {
    throw InputError({.problem = "there is no trunk '" + name + "'", .cure = "take compact or vgg16"});
  }
  std::vector<LayerSpec> layers;
  for (const auto& [channels, repeats] : {std::pair(64, 2), {128, 2}, {256, 3}}) {
    layers.insert(layers.end(), repeats, LayerSpec::convolution(channels, 3, 1));
    layers.push_back(LayerSpec::max_pool());
  }
  layers.insert(layers.end(), {LayerSpec::dense(512, true), LayerSpec::dropout(), LayerSpec::dense(256, false),
                               LayerSpec::l2_norm()});
  return {frame_image_shape, layers};
}

void load_imagenet_weights(learn::ConvNetwork& vgg16, const io::File& safetensors) {
  // torchvision counts each ReLU and pooling as a layer of its own.
  int number = 0;
  for (const learn::PlacedLayer& layer : vgg16.layers) {
    if (layer.spec.kind == LayerSpec::Kind::convolution) {
      const std::size_t outputs = layer.output.channels;
      const std::size_t inputs = layer.input.channels;
      constexpr std::size_t taps = 9;
      const auto weights =
          io::read_tensor(safetensors, fmt::format("features.{}.weight", number), {outputs, inputs, 3, 3});
      const auto biases = io::read_tensor(safetensors, fmt::format("features.{}.bias", number), {outputs});
      float* target = &vgg16.parameters[layer.first_parameter];
      for (std::size_t i = 0; i < weights.size(); ++i) {
        target[(i / (taps * inputs) * taps + i % taps) * inputs + i / taps % inputs] = weights[i];
      }
      std::ranges::copy(biases, target + layer.weights);
    }
    number += layer.spec.relu ? 2 : 1;
  }
}

}  // namespace sheetlab::forming
