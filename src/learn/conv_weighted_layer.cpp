#include <algorithm>

#include "core/errors.hpp"
#include "learn/conv_layers.hpp"
#include "learn/winograd.hpp"

namespace sheetlab::learn {
namespace {

using dnnl::memory;
using dnnl::prop_kind;

struct Operands {
  memory::desc input, weights, bias, output;
};

/// The three products of a layer with weights. Only training has the last two.
struct Products {
  dnnl::primitive_desc forward, by_input, by_weights;
};

Operands plain_operands(const PlacedLayer& layer, int batch) {
  const bool is_dense = layer.spec.kind == LayerSpec::Kind::dense;
  const ImageShape window =
      is_dense ? layer.input : ImageShape{layer.spec.kernel, layer.spec.kernel, layer.input.channels};
  return {.input = plain_layout(batch, layer.input),
          .weights = plain_layout(layer.spec.outputs, window),
          .bias = {{layer.spec.outputs}, memory::data_type::f32, memory::format_tag::x},
          .output = plain_layout(batch, layer.output)};
}

bool has_native_bfloat16() {
  const auto native = static_cast<unsigned>(dnnl::cpu_isa::avx512_core_bf16);
  return (static_cast<unsigned>(dnnl::get_effective_cpu_isa()) & native) == native;
}

Products describe(const PlacedLayer& layer, const PassOptions& options, const Operands& plain) {
  const auto type =
      options.reduced_precision && has_native_bfloat16() ? memory::data_type::bf16 : memory::data_type::f32;
  const memory::desc input(plain.input.dims(), type, memory::format_tag::any);
  const memory::desc weights(plain.weights.dims(), type, memory::format_tag::any);
  const memory::desc by_weights(plain.weights.dims(), memory::data_type::f32, memory::format_tag::any);
  const memory::desc output(plain.output.dims(), type, memory::format_tag::any);
  const prop_kind purpose = options.training ? prop_kind::forward_training : prop_kind::forward_inference;
  const dnnl::engine& engine = Device::engine();
  const dnnl::primitive_attr bare = Device::own_scratch();
  dnnl::primitive_attr activated = Device::own_scratch();
  if (layer.spec.relu) {
    dnnl::post_ops relu;
    relu.append_eltwise(1.0F, dnnl::algorithm::eltwise_relu, 0.0F, 0.0F);
    activated.set_post_ops(relu);
  }
  if (layer.spec.kind == LayerSpec::Kind::dense) {
    const dnnl::inner_product_forward::primitive_desc forward({purpose, input, weights, plain.bias, output}, activated,
                                                              engine);
    if (!options.training) {
      return {forward};
    }
    return {forward, dnnl::inner_product_backward_data::primitive_desc({input, weights, output}, bare, engine, forward),
            dnnl::inner_product_backward_weights::primitive_desc({input, by_weights, plain.bias, output}, bare, engine,
                                                                 forward)};
  }
  const auto [kernel, stride] = std::pair(layer.spec.kernel, layer.spec.stride);
  const int pad = (kernel - 1) / 2;
  const memory::dims strides{stride, stride};
  const memory::dims before{pad, pad};
  const memory::dims after{std::max(0, (layer.output.height - 1) * stride + kernel - layer.input.height - pad),
                           std::max(0, (layer.output.width - 1) * stride + kernel - layer.input.width - pad)};
  constexpr auto direct = dnnl::algorithm::convolution_direct;
  const dnnl::convolution_forward::primitive_desc forward(
      {purpose, direct, input, weights, plain.bias, output, strides, before, after}, activated, engine);
  if (!options.training) {
    return {forward};
  }
  return {forward,
          dnnl::convolution_backward_data::primitive_desc({direct, input, weights, output, strides, before, after},
                                                          bare, engine, forward),
          dnnl::convolution_backward_weights::primitive_desc(
              {direct, input, by_weights, plain.bias, output, strides, before, after}, bare, engine, forward)};
}

/// A convolution or a dense layer, with its ReLU.
class WeightedLayer final : public Layer {
 public:
  WeightedLayer(Device& device, const PlacedLayer& layer, const PassOptions& options)
      : device_(device),
        weight_count_(layer.weights),
        plain_(plain_operands(layer, options.batch)),
        products_(describe(layer, options, plain_)),
        forward_(products_.forward),
        output_(products_.forward.dst_desc(0), Device::engine()) {
    if (!options.training) {
      return;
    }
    by_weights_ = dnnl::primitive(products_.by_weights);
    weight_gradient_ = memory(products_.by_weights.diff_weights_desc(0), Device::engine());
    if (layer.first_parameter > 0) {
      by_input_ = dnnl::primitive(products_.by_input);
      input_gradient_ = memory(products_.by_input.diff_src_desc(0), Device::engine());
    }
    if (layer.spec.relu) {
      constexpr auto relu = dnnl::algorithm::eltwise_relu_use_dst_for_bwd;
      const memory::desc layout = output_.get_desc();
      const dnnl::eltwise_forward::primitive_desc hint({prop_kind::forward_training, relu, layout}, Device::engine());
      relu_description_ = {{relu, layout, layout}, Device::own_scratch(), Device::engine(), hint};
      relu_ = dnnl::primitive(relu_description_);
      gated_gradient_ = memory(layout, Device::engine());
    }
  }

  void load(const float* parameters) override {
    const memory plain = view_of(plain_.weights, parameters);
    weights_ = convert_weights_.as(device_, plain, products_.forward.weights_desc(0));
    bias_ = view_of(plain_.bias, parameters + weight_count_);
    if (by_input_) {
      const memory::desc wanted = products_.by_input.weights_desc(0);
      backward_weights_ =
          wanted == weights_.get_desc() ? weights_ : convert_backward_weights_.as(device_, plain, wanted);
    }
  }

  memory forward(const memory& input, Random* /*random*/) override {
    input_ = convert_input_.as(device_, input, products_.forward.src_desc(0));
    device_.run(
        forward_, products_.forward,
        {{DNNL_ARG_SRC, input_}, {DNNL_ARG_WEIGHTS, weights_}, {DNNL_ARG_BIAS, bias_}, {DNNL_ARG_DST, output_}});
    return output_;
  }

  memory backward(const memory& by_output, float* by_parameters) override {
    memory gradient = by_output;
    if (relu_) {
      device_.run(relu_, relu_description_,
                  {{DNNL_ARG_DST, output_},
                   {DNNL_ARG_DIFF_DST, convert_for_relu_.as(device_, by_output, output_.get_desc())},
                   {DNNL_ARG_DIFF_SRC, gated_gradient_}});
      gradient = gated_gradient_;
    }
    device_.run(by_weights_, products_.by_weights,
                {{DNNL_ARG_SRC, convert_saved_input_.as(device_, input_, products_.by_weights.src_desc(0))},
                 {DNNL_ARG_DIFF_DST, convert_for_weights_.as(device_, gradient, products_.by_weights.diff_dst_desc(0))},
                 {DNNL_ARG_DIFF_WEIGHTS, weight_gradient_},
                 {DNNL_ARG_DIFF_BIAS, view_of(plain_.bias, by_parameters + weight_count_)}});
    convert_weight_gradient_.copy(device_, weight_gradient_, view_of(plain_.weights, by_parameters));
    if (by_input_) {
      device_.run(by_input_, products_.by_input,
                  {{DNNL_ARG_DIFF_DST, convert_for_input_.as(device_, gradient, products_.by_input.diff_dst_desc(0))},
                   {DNNL_ARG_WEIGHTS, backward_weights_},
                   {DNNL_ARG_DIFF_SRC, input_gradient_}});
    }
    return input_gradient_;
  }

 private:
  Device& device_;
  std::size_t weight_count_;
  Operands plain_;
  Products products_;
  dnnl::eltwise_backward::primitive_desc relu_description_;
  dnnl::primitive forward_, by_input_, by_weights_, relu_;
  memory input_, output_, weights_, backward_weights_, bias_;
  memory gated_gradient_, input_gradient_, weight_gradient_;
  Converter convert_input_, convert_weights_, convert_backward_weights_, convert_saved_input_;
  Converter convert_for_relu_, convert_for_weights_, convert_for_input_, convert_weight_gradient_;
};

class WinogradLayer final : public Layer {
 public:
  WinogradLayer(Device& device, const PlacedLayer& layer, int batch)
      : device_(device),
        plain_(plain_operands(layer, batch)),
        convolution_(layer),
        output_(plain_.output, Device::engine()) {}

  void load(const float* parameters) override { convolution_.load(parameters); }

  memory forward(const memory& input, Random* /*random*/) override {
    const auto* images = static_cast<const float*>(convert_input_.as(device_, input, plain_.input).get_data_handle());
    auto* results = static_cast<float*>(output_.get_data_handle());
    for (memory::dim k = 0; k < plain_.input.dims().front(); ++k) {
      convolution_.convolve(images + k * convolution_.layer.input.size(),
                            results + k * convolution_.layer.output.size());
    }
    return output_;
  }

  memory backward(const memory& /*by_output*/, float* /*by_parameters*/) override {
    report_bug("a pass that learns is set up for training");
  }

 private:
  Device& device_;
  Operands plain_;
  Winograd convolution_;
  memory output_;
  Converter convert_input_;
};

}  // namespace

std::unique_ptr<Layer> weighted_layer(Device& device, const PlacedLayer& layer, const PassOptions& options) {
  if (!options.training && Winograd::suits(layer)) {
    return std::make_unique<WinogradLayer>(device, layer, options.batch);
  }
  return std::make_unique<WeightedLayer>(device, layer, options);
}

}  // namespace sheetlab::learn
