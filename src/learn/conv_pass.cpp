#include "learn/conv_pass.hpp"

#include <omp.h>

#include "core/errors.hpp"
#include "learn/conv_layers.hpp"

namespace sheetlab::learn {
using dnnl::memory;

const dnnl::engine& Device::engine() {
  static const dnnl::engine processor(dnnl::engine::kind::cpu, 0);
  return processor;
}

void Device::use_one_thread() { omp_set_num_threads(1); }

dnnl::primitive_attr Device::own_scratch() {
  dnnl::primitive_attr attributes;
  attributes.set_scratchpad_mode(dnnl::scratchpad_mode::user);
  return attributes;
}

void Device::run(const dnnl::primitive& primitive, const dnnl::primitive_desc_base& description, Arguments arguments) {
  if (const memory::desc needed = description.scratchpad_desc(); needed.get_size() > 0) {
    if (!scratch_ || scratch_.get_desc().get_size() < needed.get_size()) {
      scratch_ = memory(needed, engine());
    }
    arguments[DNNL_ARG_SCRATCHPAD] = scratch_;
  }
  primitive.execute(stream_, arguments);
  stream_.wait();
}

void Converter::copy(Device& device, const memory& from, const memory& to) {
  if (!reorder_) {
    description_ = dnnl::reorder::primitive_desc(from, to, Device::own_scratch());
    reorder_ = dnnl::reorder(description_);
  }
  device.run(reorder_, description_, {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}});
}

memory Converter::as(Device& device, const memory& from, const memory::desc& wanted) {
  if (from.get_desc() == wanted) {
    return from;
  }
  if (!copy_) {
    copy_ = memory(wanted, Device::engine());
  }
  copy(device, from, copy_);
  return copy_;
}

memory::desc plain_layout(int batch, const ImageShape& shape) {
  if (shape.height == 1 && shape.width == 1) {
    return {{batch, shape.channels}, memory::data_type::f32, memory::format_tag::nc};
  }
  return {{batch, shape.channels, shape.height, shape.width}, memory::data_type::f32, memory::format_tag::nhwc};
}

memory view_of(const memory::desc& layout, const float* values) {
  return {layout, Device::engine(), const_cast<float*>(values)};
}

struct ConvPass::State {
  Device device;
  int batch = 1;
  std::vector<PlacedLayer> placed;
  std::vector<std::unique_ptr<Layer>> layers;
  Converter to_plain;
};

ConvPass::ConvPass(const ConvNetwork& network, const PassOptions& options) : state_(std::make_unique<State>()) {
  Device::use_one_thread();
  state_->batch = options.batch;
  state_->placed = network.layers;
  for (const PlacedLayer& layer : network.layers) {
    state_->layers.push_back((layer.weights > 0 ? weighted_layer : unweighted_layer)(state_->device, layer, options));
  }
  load(network.parameters);
}

ConvPass::ConvPass(ConvPass&&) noexcept = default;
ConvPass::~ConvPass() = default;

void ConvPass::load(std::span<const float> parameters) {
  Device::use_one_thread();
  for (std::size_t i = 0; i < state_->layers.size(); ++i) {
    state_->layers[i]->load(parameters.data() + state_->placed[i].first_parameter);
  }
}

std::span<const float> ConvPass::forward(std::span<const float> images, Random* random) {
  const ImageShape& input = state_->placed.front().input;
  const ImageShape& output = state_->placed.back().output;
  ensure(images.size() == state_->batch * input.size(), "the images fill one batch");
  Device::use_one_thread();
  memory values = view_of(plain_layout(state_->batch, input), images.data());
  for (const auto& layer : state_->layers) {
    values = layer->forward(values, random);
  }
  values = state_->to_plain.as(state_->device, values, plain_layout(state_->batch, output));
  return {static_cast<const float*>(values.get_data_handle()), state_->batch * output.size()};
}

void ConvPass::backward(std::span<const float> by_outputs, std::span<float> by_parameters) {
  Device::use_one_thread();
  memory gradient = view_of(plain_layout(state_->batch, state_->placed.back().output), by_outputs.data());
  for (std::size_t i = state_->layers.size(); i-- > 0 && gradient;) {
    gradient = state_->layers[i]->backward(gradient, by_parameters.data() + state_->placed[i].first_parameter);
  }
}

}  // namespace sheetlab::learn
