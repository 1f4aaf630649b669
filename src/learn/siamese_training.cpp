#include "learn/siamese_training.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/errors.hpp"
#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "learn/conv_pass.hpp"

namespace sheetlab::learn {
namespace {

Eigen::Map<Eigen::ArrayXf> as_array(std::vector<float>& values) { return {values.data(), std::ssize(values)}; }

/// One batch on its way through the network.
struct Shard {
  ConvPass pass;
  std::vector<float> images, by_outputs, by_parameters;
  std::vector<EmbeddingLabel> labels;

  Shard(const ConvNetwork& network, const SiameseOptions& options, bool training)
      : pass(network, {options.batch, training, options.reduced_precision}),
        images(options.batch * network.input_size()),
        by_outputs(options.batch * network.output_size()),
        by_parameters(training ? network.parameters.size() : 0),
        labels(options.batch) {}

  double loss_of(const BatchSource& source, Random random) {
    source(random, images, labels);
    return contrastive_loss(pass.forward(images, &random), labels, by_outputs);
  }
};

void adam_step(SiameseCheckpoint& state, std::vector<float>& gradient, long step, const SiameseOptions& options) {
  constexpr float first_decay = 0.9F;
  constexpr float second_decay = 0.995F;
  const auto done = static_cast<double>(step + 1);
  const double share = static_cast<double>(step) / (static_cast<double>(options.epochs) * options.steps_per_epoch);
  const double schedule = std::min(1.0, share * 50.0 + 0.1) * (1.0 + std::cos(std::numbers::pi * share)) / 2.0;
  const auto rate =
      static_cast<float>(options.learning_rate * schedule * std::sqrt(1.0 - std::pow(second_decay, done)) /
                         (1.0 - std::pow(first_decay, done)));
  auto first = as_array(state.first_moments);
  auto second = as_array(state.second_moments);
  // The small numbers keep the moments of a dead unit from becoming subnormal, which is slow.
  first = first_decay * first + (1.0F - first_decay) * as_array(gradient) + 1e-20F;
  second = second_decay * second + (1.0F - second_decay) * as_array(gradient).square() + 1e-20F;
  as_array(state.parameters) -= rate * first / (second.sqrt() + 1e-7F);
}

std::size_t epochs_since_best(const std::vector<double>& losses) {
  return losses.empty() ? 0 : losses.end() - std::ranges::min_element(losses) - 1;
}

}  // namespace

void train_siamese(ConvNetwork& network, const BatchSource& training, const BatchSource& validation,
                   const SiameseOptions& options, SiameseCheckpoint& state, const std::function<void()>& after_epoch) {
  if (state.parameters.empty()) {
    const std::vector<float> zeros(network.parameters.size());
    state = {network.parameters, zeros, zeros, network.parameters};
  }
  std::vector<Shard> learners;
  std::vector<Shard> judges;
  for (int shard = 0; shard < options.shards; ++shard) {
    learners.emplace_back(network, options, true);
    judges.emplace_back(network, options, false);
  }
  std::vector<double>& losses = state.validation_losses;
  Progress progress("training", (options.epochs - losses.size()) * options.steps_per_epoch);
  while (std::ssize(losses) < options.epochs &&
         epochs_since_best(losses) < static_cast<std::size_t>(options.patience)) {
    const long first_step = std::ssize(losses) * options.steps_per_epoch;
    for (long step = first_step; step < first_step + options.steps_per_epoch; ++step) {
      parallel_for(learners.size(), [&](std::size_t index) {
        Shard& shard = learners[index];
        shard.pass.load(state.parameters);
        shard.loss_of(training, Random(options.seed, options.validation_batches + step * options.shards + index));
        shard.pass.backward(shard.by_outputs, shard.by_parameters);
      });
      for (std::size_t index = 1; index < learners.size(); ++index) {
        as_array(learners[0].by_parameters) += as_array(learners[index].by_parameters);
      }
      adam_step(state, learners[0].by_parameters, step, options);
      progress.advance();
    }
    std::vector<double> batch_losses(options.validation_batches);
    parallel_for(judges.size(), [&](std::size_t index) {
      judges[index].pass.load(state.parameters);
      for (std::size_t batch = index; batch < batch_losses.size(); batch += judges.size()) {
        batch_losses[batch] = judges[index].loss_of(validation, Random(options.seed, batch));
      }
    });
    losses.push_back(std::accumulate(batch_losses.begin(), batch_losses.end(), 0.0) / options.validation_batches);
    if (!std::isfinite(losses.back())) {
      throw Refusal({.problem = "the training diverged", .cure = "lower the learning rate"});
    }
    if (epochs_since_best(losses) == 0) {
      state.best_parameters = state.parameters;
    }
    after_epoch();
  }
  network.parameters = state.best_parameters;
}

}  // namespace sheetlab::learn
