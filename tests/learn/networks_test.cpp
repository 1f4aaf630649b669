#include "learn/regression_network.hpp"
#include "learn/small_network.hpp"
#include "support/support.hpp"

namespace sheetlab::learn {
namespace {

Eigen::MatrixXd random_matrix(int rows, int columns, Random& random) {
  Eigen::MatrixXd matrix(rows, columns);
  std::generate_n(matrix.data(), matrix.size(), [&] { return random.uniform(-1.0, 1.0); });
  return matrix;
}

Samples wavy_samples(int count, double noise, Random& random) {
  Samples samples{random_matrix(count, 2, random), noise * random_matrix(count, 2, random)};
  samples.targets.col(0).array() += (2.0 * samples.inputs.col(0).array()).sin();
  samples.targets.col(1).array() += samples.inputs.col(0).array() * samples.inputs.col(1).array();
  return samples;
}

double rms(const Eigen::MatrixXd& errors) { return std::sqrt(errors.array().square().mean()); }

TEST(SmallNetwork, NormalEquationsMatchANumericalJacobian) {
  Random random(1);
  SmallNetwork network{random_matrix(3, 4, random), random_matrix(5, 2, random)};
  const Samples samples = wavy_samples(20, 0.0, random);
  Eigen::MatrixXd jacobian(40, 22);
  for (int k = 0; k < 22; ++k) {
    double& weight = k < 12 ? network.hidden.data()[k] : network.output.data()[k - 12];
    weight += 1e-6;
    const Eigen::MatrixXd above = network.predict(samples.inputs);
    weight -= 2e-6;
    jacobian.col(k) = (above - network.predict(samples.inputs)).reshaped() / 2e-6;
    weight += 1e-6;
  }
  const NormalEquations equations = normal_equations(network, samples);
  EXPECT_LT((equations.matrix - jacobian.transpose() * jacobian).norm(), 1e-6);
  EXPECT_LT((equations.gradient - jacobian.transpose() * (network.predict(samples.inputs) - samples.targets).reshaped())
                .norm(),
            1e-6);
}

TEST(SmallNetwork, EarlyStoppingGeneralises) {
  Random random(2);
  const Samples training = wavy_samples(300, 0.05, random);
  const Samples validation = wavy_samples(60, 0.05, random);
  const Samples unseen = wavy_samples(200, 0.0, random);
  EXPECT_LT(rms(train_small_network(training, validation, {}, random).predict(unseen.inputs) - unseen.targets), 0.015);
}

TEST(SmallNetwork, BayesianRegularisationCopesWithMoreWeightsThanData) {
  Random random(3);
  const Samples training = wavy_samples(24, 0.1, random);
  const Samples unseen = wavy_samples(200, 0.0, random);
  EXPECT_LT(rms(train_small_network(training, {}, {}, random).predict(unseen.inputs) - unseen.targets), 0.12);
}

TEST(RegressionNetwork, GradientMatchesCentralDifferences) {
  Random random(4);
  RegressionNetwork network{{random_matrix(5, 3, random).cast<float>(), random_matrix(4, 6, random).cast<float>(),
                             random_matrix(2, 5, random).cast<float>()}};
  const Eigen::MatrixXf inputs = random_matrix(2, 7, random).cast<float>();
  const Eigen::MatrixXf targets = random_matrix(2, 7, random).cast<float>();
  const auto gradients = network.gradient(inputs, targets, 100.0F);
  for (std::size_t layer = 0; layer < gradients.size(); ++layer) {
    for (Eigen::Index k = 0; k < gradients[layer].size(); ++k) {
      const auto loss = [&](float shift) {
        RegressionNetwork shifted = network;
        shifted.layers[layer].data()[k] += shift;
        return (shifted.predict(inputs) - targets).squaredNorm() / 14.0;
      };
      EXPECT_NEAR(gradients[layer].data()[k], (loss(0.01F) - loss(-0.01F)) / 0.02, 5e-4);
    }
  }
}

TEST(RegressionNetwork, LearnsAFunctionOfUnscaledData) {
  Random random(5);
  const auto columns = [](const Eigen::MatrixXd& rows) -> Eigen::MatrixXf {
    return (50.0 * rows.array() + 300.0).transpose().cast<float>();
  };
  const Samples training = wavy_samples(500, 0.0, random);
  const Samples unseen = wavy_samples(100, 0.0, random);
  const auto network = train_regression(columns(training.inputs), columns(training.targets),
                                        {.hidden_units = {24, 24}, .steps = 4000, .batch = 32}, random);
  EXPECT_LT(rms((network.predict(columns(unseen.inputs)) - columns(unseen.targets)).cast<double>()), 0.5);
}

}  // namespace
}  // namespace sheetlab::learn
