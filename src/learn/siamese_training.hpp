#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <vector>

#include "learn/contrastive_loss.hpp"
#include "learn/conv_network.hpp"

namespace sheetlab::learn {

/// Fills one batch of images and labels. Several threads call it at once.
using BatchSource = std::function<void(Random& random, std::span<float> images, std::span<EmbeddingLabel> labels)>;

struct SiameseOptions {
  int epochs = 40;
  int steps_per_epoch = 250;
  int patience = 12;  ///< Training stops after this many epochs with no better validation loss.
  int shards = 4;     ///< A step sums this many batches in a fixed order, whatever the thread count.
  int batch = 16;
  int validation_batches = 200;
  double learning_rate = 2e-3;  ///< Adam's; it warms up, then falls along a half cosine.
  bool reduced_precision = false;
  std::uint64_t seed = 0;
};

/// All that is needed to go on after an epoch.
struct SiameseCheckpoint {
  std::vector<float> parameters, first_moments, second_moments;
  std::vector<float> best_parameters;
  std::vector<double> validation_losses;  ///< By epoch.
};

/// Both branches of a Siamese network share their weights, so one network embeds a batch and the loss compares all
/// its pairs. Goes on from `state` unless that is empty, and leaves the best epoch's parameters in `network`.
void train_siamese(ConvNetwork& network, const BatchSource& training, const BatchSource& validation,
                   const SiameseOptions& options, SiameseCheckpoint& state, const std::function<void()>& after_epoch);

}  // namespace sheetlab::learn
