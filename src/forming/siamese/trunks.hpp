#pragma once

#include <string>

#include "io/files.hpp"
#include "learn/conv_network.hpp"

namespace sheetlab::forming {

/// "compact", or "vgg16": the first three blocks of VGG16, dense 512, dropout, dense 256. Both end in an L2 norm.
/// Throws InputError for another name.
[[nodiscard]] learn::ConvNetwork make_trunk(const std::string& name);

/// Takes the convolutions of a "vgg16" trunk from a safetensors file with torchvision's names (features.0.weight).
void load_imagenet_weights(learn::ConvNetwork& vgg16, const io::File& safetensors);

}  // namespace sheetlab::forming
