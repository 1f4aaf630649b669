#include <cmath>
#include <numeric>

#include "core/errors.hpp"
#include "learn/conv_layers.hpp"

namespace sheetlab::learn {
namespace {

using dnnl::memory;

/// Keeps the layout of its input, so it is set up by its first use.
class MaxPool final : public Layer {
 public:
  MaxPool(Device& device, const PlacedLayer& layer, const PassOptions& options)
      : device_(device),
        output_size_(plain_layout(options.batch, layer.output).dims()),
        window_{layer.spec.kernel, layer.spec.kernel},
        training_(options.training) {}

  memory forward(const memory& input, Random* /*random*/) override {
    if (!forward_) {
      set_up(input.get_desc());
    }
    Device::Arguments arguments{{DNNL_ARG_SRC, input}, {DNNL_ARG_DST, output_}};
    if (training_) {
      arguments[DNNL_ARG_WORKSPACE] = winners_;
    }
    device_.run(forward_, forward_description_, arguments);
    return output_;
  }

  memory backward(const memory& by_output, float* /*by_parameters*/) override {
    device_.run(backward_, backward_description_,
                {{DNNL_ARG_DIFF_DST, convert_.as(device_, by_output, output_.get_desc())},
                 {DNNL_ARG_WORKSPACE, winners_},
                 {DNNL_ARG_DIFF_SRC, input_gradient_}});
    return input_gradient_;
  }

 private:
  void set_up(const memory::desc& input) {
    constexpr auto max = dnnl::algorithm::pooling_max;
    const dnnl::engine& engine = Device::engine();
    const memory::desc output(output_size_, input.data_type(), memory::format_tag::any);
    const auto purpose = training_ ? dnnl::prop_kind::forward_training : dnnl::prop_kind::forward_inference;
    forward_description_ = {
        {purpose, max, input, output, window_, window_, {0, 0}, {0, 0}}, Device::own_scratch(), engine};
    forward_ = dnnl::primitive(forward_description_);
    output_ = memory(forward_description_.dst_desc(), engine);
    if (training_) {
      backward_description_ = {{max, input, output_.get_desc(), window_, window_, {0, 0}, {0, 0}},
                               Device::own_scratch(),
                               engine,
                               forward_description_};
      backward_ = dnnl::primitive(backward_description_);
      winners_ = memory(forward_description_.workspace_desc(), engine);
      input_gradient_ = memory(input, engine);
    }
  }

  Device& device_;
  memory::dims output_size_, window_;
  bool training_;
  dnnl::pooling_forward::primitive_desc forward_description_;
  dnnl::pooling_backward::primitive_desc backward_description_;
  dnnl::primitive forward_, backward_;
  memory output_, winners_, input_gradient_;
  Converter convert_;
};

/// Dropout and the L2 norm: each multiplies its input by factors, on plain rows.
class Scaling final : public Layer {
 public:
  Scaling(Device& device, const PlacedLayer& layer, const PassOptions& options)
      : device_(device),
        layout_(plain_layout(options.batch, layer.input)),
        width_(layer.input.size()),
        normalises_(layer.spec.kind == LayerSpec::Kind::l2_norm),
        drops_(!normalises_ && options.training),
        factors_(options.batch * width_, 1.0F),
        output_(factors_.size()),
        input_gradient_(factors_.size()) {}

  memory forward(const memory& input, Random* random) override {
    ensure(!drops_ || random != nullptr, "dropout has a random stream");
    const auto* values = static_cast<const float*>(convert_input_.as(device_, input, layout_).get_data_handle());
    for (std::size_t first = 0; first < output_.size(); first += width_) {
      const float inverse_length = normalises_ ? 1.0F / std::sqrt(dot(values + first, values + first) + 1e-12F) : 1.0F;
      for (std::size_t i = first; i < first + width_; ++i) {
        factors_[i] = drops_ ? 2.0F * static_cast<float>(random->bits() & 1U) : inverse_length;
        output_[i] = factors_[i] * values[i];
      }
    }
    return view_of(layout_, output_.data());
  }

  memory backward(const memory& by_output, float* /*by_parameters*/) override {
    const auto* gradient =
        static_cast<const float*>(convert_gradient_.as(device_, by_output, layout_).get_data_handle());
    for (std::size_t first = 0; first < output_.size(); first += width_) {
      // A unit vector cannot change along itself.
      const float along = normalises_ ? dot(gradient + first, &output_[first]) : 0.0F;
      for (std::size_t i = first; i < first + width_; ++i) {
        input_gradient_[i] = factors_[i] * (gradient[i] - along * output_[i]);
      }
    }
    return view_of(layout_, input_gradient_.data());
  }

 private:
  [[nodiscard]] float dot(const float* a, const float* b) const { return std::inner_product(a, a + width_, b, 0.0F); }

  Device& device_;
  memory::desc layout_;
  std::size_t width_;
  bool normalises_, drops_;
  std::vector<float> factors_, output_, input_gradient_;
  Converter convert_input_, convert_gradient_;
};

}  // namespace

std::unique_ptr<Layer> unweighted_layer(Device& device, const PlacedLayer& layer, const PassOptions& options) {
  if (layer.spec.kind == LayerSpec::Kind::max_pool) {
    return std::make_unique<MaxPool>(device, layer, options);
  }
  return std::make_unique<Scaling>(device, layer, options);
}

}  // namespace sheetlab::learn
