#pragma once

#include <memory>
#include <oneapi/dnnl/dnnl.hpp>
#include <unordered_map>
#include <vector>

#include "learn/conv_pass.hpp"

/// The layers behind ConvPass, on oneDNN. Tensors pass between them in whatever layout oneDNN prefers.
namespace sheetlab::learn {

/// Runs primitives on the calling thread alone.
class Device {
 public:
  using Arguments = std::unordered_map<int, dnnl::memory>;

  [[nodiscard]] static const dnnl::engine& engine();
  /// Debian's oneDNN threads with OpenMP, whose limit each thread sets for itself.
  static void use_one_thread();
  /// oneDNN's own scratch memory belongs to the thread that made a primitive, and tasks change threads.
  [[nodiscard]] static dnnl::primitive_attr own_scratch();

  void run(const dnnl::primitive& primitive, const dnnl::primitive_desc_base& description, Arguments arguments);

 private:
  dnnl::stream stream_{engine()};
  dnnl::memory scratch_;
};

/// Changes a tensor's layout or precision. It is set up by its first use, and every later use must be alike.
class Converter {
 public:
  void copy(Device& device, const dnnl::memory& from, const dnnl::memory& to);
  /// `from` itself if it already fits, else a copy that holds until the next call.
  dnnl::memory as(Device& device, const dnnl::memory& from, const dnnl::memory::desc& wanted);

 private:
  dnnl::reorder::primitive_desc description_;
  dnnl::reorder reorder_;
  dnnl::memory copy_;
};

class Layer {
 public:
  virtual ~Layer() = default;
  virtual void load(const float* /*parameters*/) {}
  virtual dnnl::memory forward(const dnnl::memory& input, Random* random) = 0;
  /// Writes the gradient by its own parameters, and returns that by its input (nothing for a network's first layer).
  virtual dnnl::memory backward(const dnnl::memory& by_output, float* by_parameters) = 0;
};

/// A batch of float32 images in the layout of ImageShape.
[[nodiscard]] dnnl::memory::desc plain_layout(int batch, const ImageShape& shape);
[[nodiscard]] dnnl::memory view_of(const dnnl::memory::desc& layout, const float* values);

[[nodiscard]] std::unique_ptr<Layer> weighted_layer(Device& device, const PlacedLayer& layer,
                                                    const PassOptions& options);
[[nodiscard]] std::unique_ptr<Layer> unweighted_layer(Device& device, const PlacedLayer& layer,
                                                      const PassOptions& options);

}  // namespace sheetlab::learn
