// flc_trunks WEIGHTS.safetensors OUT: times both trunks on one thread, and writes to OUT as float32 one image, the
// parameters of the dense layers, and the embeddings that vgg16 gives in full and in reduced precision.
#include <fmt/core.h>

#include <algorithm>
#include <ctime>

#include "forming/siamese/trunks.hpp"
#include "io/output_files.hpp"
#include "learn/conv_pass.hpp"
#include "learn/winograd.hpp"

namespace sheetlab::forming {
namespace {

std::vector<float> noise_images(const learn::ConvNetwork& network, int count, Random& random) {
  std::vector<float> images(count * network.input_size());
  std::ranges::generate(images, [&] { return random.normal(); });
  return images;
}

/// The best of six, by CPU time.
double frames_per_s(const learn::ConvNetwork& network, const learn::PassOptions& options, int calls) {
  Random random(1);
  learn::ConvPass pass(network, options);
  const std::vector<float> images = noise_images(network, options.batch, random);
  std::vector<float> gradient(network.parameters.size());
  double best = 0.0;
  for (int trial = 0; trial < 6; ++trial) {
    const std::clock_t start = std::clock();
    for (int call = 0; call < calls; ++call) {
      if (options.training) {
        pass.load(network.parameters);
        pass.backward(pass.forward(images, &random), gradient);
      } else {
        pass.forward(images);
      }
    }
    best = std::max(
        best, calls * options.batch * static_cast<double>(CLOCKS_PER_SEC) / static_cast<double>(std::clock() - start));
  }
  return best;
}

void print_speeds(const char* name, const learn::ConvNetwork& network, bool reduced, int calls) {
  double operations = 0.0;
  for (const learn::PlacedLayer& layer : network.layers) {
    const double saving = learn::Winograd::suits(layer) ? 4.0 : 1.0;
    operations += 2.0 * static_cast<double>(layer.weights) * layer.output.height * layer.output.width / saving;
  }
  fmt::print("{} {:.0f} {:.1f} {:.1f} {:.1f}\n", name, operations, frames_per_s(network, {1, false, reduced}, calls),
             frames_per_s(network, {32, false, reduced}, calls), frames_per_s(network, {32, true, reduced}, calls));
}

void run(const char* weights, const char* output) {
  Random random(0);
  learn::ConvNetwork compact = make_trunk("compact");
  learn::ConvNetwork vgg16 = make_trunk("vgg16");
  compact.randomise(random);
  vgg16.randomise(random);
  load_imagenet_weights(vgg16, io::read_file(weights));

  io::File dump{output};
  const auto append = [&](std::span<const float> values) {
    dump.bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
  };
  const std::vector<float> image = noise_images(vgg16, 1, random);
  append(image);
  const auto is_dense = [](const learn::PlacedLayer& layer) {
    return layer.spec.kind == learn::LayerSpec::Kind::dense;
  };
  append(std::span(vgg16.parameters).subspan(std::ranges::find_if(vgg16.layers, is_dense)->first_parameter));
  for (const bool reduced : {false, true}) {
    append(learn::ConvPass(vgg16, {.reduced_precision = reduced}).forward(image));
  }
  io::write_files({dump});

  print_speeds("vgg16-float32", vgg16, false, 1);
  print_speeds("vgg16", vgg16, true, 1);
  print_speeds("compact", compact, false, 20);
}

}  // namespace
}  // namespace sheetlab::forming

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: flc_trunks WEIGHTS.safetensors OUT\n", stderr);
    return 2;
  }
  sheetlab::forming::run(argv[1], argv[2]);
}
