#pragma once

#include <memory>
#include <span>
#include <vector>

#include "learn/conv_network.hpp"

namespace sheetlab::learn {

struct PassOptions {
  int batch = 1;
  bool training = false;
  /// Multiplies in bfloat16 where the processor has it: about twice as fast, and good to about 1 %. Winograd's
  /// convolutions stay in float32.
  bool reduced_precision = false;
};

/// Runs a network on batches of one size, on the calling thread. One object serves one thread at a time.
class ConvPass {
 public:
  ConvPass(const ConvNetwork& network, const PassOptions& options);
  ConvPass(ConvPass&&) noexcept;
  ~ConvPass();

  /// Takes new parameters, which must outlive their use.
  void load(std::span<const float> parameters);
  /// The result holds until the next call. Training with dropout needs `random`.
  std::span<const float> forward(std::span<const float> images, Random* random = nullptr);
  /// After forward(), while its images still exist: from the loss's gradient by the outputs to that by the parameters.
  void backward(std::span<const float> by_outputs, std::span<float> by_parameters);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace sheetlab::learn
