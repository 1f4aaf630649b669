#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "learn/conv_pass.hpp"
#include "learn/siamese_training.hpp"

namespace sheetlab::learn {
namespace {

std::vector<float> normal_values(std::size_t count, Random& random) {
  std::vector<float> values(count);
  std::ranges::generate(values, [&] { return random.normal(); });
  return values;
}

/// Compares with central differences in each coordinate. A step across the kink of a ReLU or a maximum has no
/// derivative to compare with; it shows in the second difference, and few may be left out for it.
void expect_gradient(std::vector<float>& values, const std::vector<float>& gradient,
                     const std::function<double()>& loss) {
  constexpr float step = 1e-3F;
  double error = 0.0;
  double size = 0.0;
  std::size_t kinks = 0;
  const double middle = loss();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float value = std::exchange(values[i], values[i] + step);
    const double above = loss();
    values[i] = value - step;
    const double below = loss();
    values[i] = value;
    if (std::abs(above + below - 2.0 * middle) > 2e-5) {
      ++kinks;
      continue;
    }
    error += std::pow((above - below) / (2.0 * step) - gradient[i], 2);
    size += gradient[i] * gradient[i];
  }
  EXPECT_GT(size, 1e-3);
  EXPECT_LE(kinks, values.size() / 5);
  EXPECT_LT(std::sqrt(error / size), 1e-3);
}

class EveryLayer : public ::testing::TestWithParam<LayerSpec> {};

/// The convolution in front gets its gradient through the layer, which checks that by the layer's input too.
TEST_P(EveryLayer, GradientMatchesCentralDifferences) {
  ConvNetwork network({6, 6, 3}, {{LayerSpec::Kind::convolution, 4, 3, 1, false}, GetParam()});
  Random random(1);
  network.randomise(random);
  const std::vector<float> images = normal_values(2 * network.input_size(), random);
  const std::vector<float> weights = normal_values(2 * network.output_size(), random);
  ConvPass pass(network, {.batch = 2, .training = true});
  const auto loss = [&] {
    Random same_dropout(5);
    pass.load(network.parameters);
    return std::inner_product(weights.begin(), weights.end(), pass.forward(images, &same_dropout).begin(), 0.0);
  };
  std::vector<float> gradient(network.parameters.size());
  loss();
  pass.backward(weights, gradient);
  expect_gradient(network.parameters, gradient, loss);
}

INSTANTIATE_TEST_SUITE_P(Kinds, EveryLayer,
                         ::testing::Values(LayerSpec::convolution(5, 3, 1), LayerSpec::convolution(5, 5, 2),
                                           LayerSpec::convolution(5, 3, 2), LayerSpec::max_pool(),
                                           LayerSpec::dense(7, true), LayerSpec::dense(7, false), LayerSpec::dropout(),
                                           LayerSpec::l2_norm()));

TEST(ConvPass, WinogradEqualsTheDirectConvolutionOnEveryProcessor) {
  // 30 tiles are more than one block, and the last of each row and column are cut off.
  ConvNetwork network({18, 23, 64}, {LayerSpec::convolution(128, 3, 1)});
  Random random(2);
  network.parameters = normal_values(network.parameters.size(), random);
  const std::vector<float> images = normal_values(2 * network.input_size(), random);
  ConvPass direct(network, {.batch = 2, .training = true});
  const std::span<const float> expected = direct.forward(images);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    ConvPass pass(network, {.batch = 2});
    const std::span<const float> found = pass.forward(images);
    const float worst = std::inner_product(
        found.begin(), found.end(), expected.begin(), 0.0F, [](float a, float b) { return std::max(a, b); },
        [](float a, float b) { return std::abs(a - b); });
    EXPECT_LT(worst, 3e-5F * std::ranges::max(expected)) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ConvPass, ConvolvesByHand) {
  ConvNetwork network({2, 2, 1}, {LayerSpec::convolution(1, 3, 1)});
  network.parameters = {0, 0, 0, 0, 1, 10, 0, -2, 0, 0.5};
  const std::vector<float> image{1, 2, 3, 4};
  ConvPass pass(network, {});
  const auto output = pass.forward(image);
  EXPECT_EQ(std::vector(output.begin(), output.end()), (std::vector<float>{15.5, 0, 43.5, 4.5}));
}

TEST(ContrastiveLoss, HasItsTextbookValuesAndGradient) {
  std::vector<float> gradient(4);
  const std::vector<float> pair{0.0F, 0.0F, 0.18F, 0.24F};
  EXPECT_NEAR(contrastive_loss(pair, std::vector<EmbeddingLabel>{{0}, {0}}, gradient), 0.3 * 0.3 / 2, 1e-6);
  EXPECT_NEAR(contrastive_loss(pair, std::vector<EmbeddingLabel>{{0}, {1}}, gradient), 0.7 * 0.7 / 2, 1e-6);
  EXPECT_EQ(contrastive_loss(std::vector<float>{0, 0, 1, 1}, std::vector<EmbeddingLabel>{{0}, {1}}, gradient), 0.0);

  std::vector<float> embeddings{0.1F, 0.3F, -0.2F, 0.5F, 0.4F, 0.1F, 0.9F, -0.8F, 0.2F, 0.2F};
  const std::vector<EmbeddingLabel> labels{{0, -0.5F, 2.0F}, {0}, {1}, {1}, {std::nullopt, 0.1F, 3.0F}};
  gradient.resize(embeddings.size());
  std::vector<float> unused = gradient;
  contrastive_loss(embeddings, labels, gradient);
  expect_gradient(embeddings, gradient, [&] { return contrastive_loss(embeddings, labels, unused); });
}

/// Group 1 has a bright row somewhere in its noise.
void stripes(Random& random, std::span<float> images, std::span<EmbeddingLabel> labels) {
  std::ranges::generate(images, [&] { return random.normal(0.0, 0.3); });
  for (std::size_t i = 0; i < labels.size(); ++i) {
    labels[i] = {static_cast<int>(i % 2)};
    std::fill_n(&images[64 * i + 8 * random.index(8)], 8 * (i % 2), 1.5F);
  }
}

struct Interrupted {};

ConvNetwork trained(SiameseCheckpoint& state, int threads, const BatchSource& validation = stripes,
                    std::size_t stop_after = 0) {
  ConvNetwork network({8, 8, 1}, {LayerSpec::convolution(8, 3, 2), LayerSpec::dense(4, false), LayerSpec::l2_norm()});
  Random random(2);
  network.randomise(random);
  const SiameseOptions options{
      .epochs = 6, .steps_per_epoch = 40, .patience = 2, .validation_batches = 8, .learning_rate = 0.01};
  with_threads(threads, [&] {
    train_siamese(network, stripes, validation, options, state, [&] {
      if (state.validation_losses.size() == stop_after) {
        throw Interrupted();
      }
    });
  });
  return network;
}

TEST(SiameseTraining, LearnsAndResumesToTheSameNetworkOnAnyThreadCount) {
  SiameseCheckpoint whole;
  const ConvNetwork expected = trained(whole, 1);
  EXPECT_LT(std::ranges::min(whole.validation_losses), 0.01);
  SiameseCheckpoint parts;
  EXPECT_THROW(trained(parts, 2, stripes, 2), Interrupted);
  EXPECT_EQ(trained(parts, 2).parameters, expected.parameters);
}

TEST(SiameseTraining, StopsEarlyWhenValidationGainsNothing) {
  SiameseCheckpoint state;
  const ConvNetwork network = trained(state, 1, [](Random&, std::span<float>, std::span<EmbeddingLabel>) {});
  EXPECT_EQ(state.validation_losses.size(), 3U);
  EXPECT_NE(network.parameters, state.parameters);
}

}  // namespace
}  // namespace sheetlab::learn
