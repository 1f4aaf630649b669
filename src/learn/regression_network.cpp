#include "learn/regression_network.hpp"

#include <cmath>
#include <numbers>

#include "core/progress.hpp"
#include "learn/dense_math.hpp"
#include "learn/linear_algebra.hpp"

namespace sheetlab::learn {
using Eigen::Index;
using Eigen::MatrixXf;
using Eigen::VectorXf;
namespace {

FloatView weights_of(const MatrixXf& layer) { return layer.leftCols(layer.cols() - 1); }

MatrixXf sums_of(const MatrixXf& layer, const MatrixXf& inputs) {
  MatrixXf sums(layer.rows(), inputs.cols());
  for (auto sample : sums.colwise()) {
    sample = layer.rightCols<1>();
  }
  add_product(weights_of(layer), 'N', inputs, 'N', sums);
  return sums;
}

struct Scaling {
  Scaling(const MatrixXf& samples, float least_spread)
      : mean(samples.cast<double>().rowwise().mean().cast<float>()),
        spread(((samples.colwise() - mean).rowwise().squaredNorm() / static_cast<float>(samples.cols()))
                   .cwiseSqrt()
                   .cwiseMax(least_spread)) {}

  [[nodiscard]] MatrixXf apply(const MatrixXf& samples) const {
    return (samples.colwise() - mean).array().colwise() / spread.array();
  }

  VectorXf mean;
  VectorXf spread;
};

RegressionNetwork random_network(Index inputs, std::vector<int> units, Index outputs, Random& random) {
  RegressionNetwork network;
  units.push_back(static_cast<int>(outputs));
  for (const int count : units) {
    MatrixXf layer(count, inputs + 1);
    std::generate_n(layer.data(), layer.size(), [&] { return random.normal(0.0, 0.7 / std::sqrt(inputs)); });
    network.layers.push_back(layer);
    inputs = count;
  }
  return network;
}

}  // namespace

MatrixXf RegressionNetwork::predict(const MatrixXf& inputs) const {
  MatrixXf sums = sums_of(layers.front(), inputs);
  for (std::size_t i = 1; i < layers.size(); ++i) {
    sums = sums_of(layers[i], ramp(std::move(sums)));
  }
  return sums;
}

void RegressionNetwork::adapt(const MatrixXf& inputs, const MatrixXf& targets, double stiffness) {
  const Eigen::MatrixXd hidden =
      ramp(RegressionNetwork{{layers.begin(), layers.end() - 1}}.predict(inputs)).cast<double>();
  const Eigen::MatrixXd misses = (targets - predict(inputs)).cast<double>();
  const Eigen::VectorXd mean = hidden.rowwise().mean();
  const Eigen::MatrixXd centred = hidden.colwise() - mean;
  Eigen::MatrixXd normal = gram(centred.transpose());
  normal.diagonal().array() += stiffness * normal.diagonal().mean() / static_cast<double>(inputs.cols());
  const Eigen::MatrixXd change = solve_positive(normal, centred * misses.transpose()).transpose();
  layers.back().leftCols(hidden.rows()) += change.cast<float>();
  layers.back().col(hidden.rows()) += (misses.rowwise().mean() - change * mean).cast<float>();
}

std::vector<MatrixXf> RegressionNetwork::gradient(const MatrixXf& inputs, const MatrixXf& targets, float huber) const {
  std::vector<MatrixXf> entering{inputs};
  std::vector<MatrixXf> sums{sums_of(layers.front(), inputs)};
  for (std::size_t i = 1; i < layers.size(); ++i) {
    entering.push_back(ramp(sums.back()));
    sums.push_back(sums_of(layers[i], entering.back()));
  }
  MatrixXf by_sums = (sums.back() - targets).cwiseMax(-huber).cwiseMin(huber) / static_cast<float>(inputs.cols());
  std::vector<MatrixXf> gradients(layers.size());
  for (std::size_t i = layers.size(); i-- > 0;) {
    const Index fan_in = entering[i].rows();
    gradients[i] = MatrixXf::Zero(layers[i].rows(), fan_in + 1);
    add_product(by_sums, 'N', entering[i], 'T', gradients[i].leftCols(fan_in));
    gradients[i].col(fan_in) = by_sums.rowwise().sum();
    if (i > 0) {
      MatrixXf by_entering = MatrixXf::Zero(fan_in, inputs.cols());
      add_product(weights_of(layers[i]), 'T', by_sums, 'N', by_entering);
      by_sums = by_entering.cwiseProduct(ramp_slope(sums[i - 1]));
    }
  }
  return gradients;
}

RegressionNetwork train_regression(const MatrixXf& inputs, const MatrixXf& targets, const RegressionOptions& options,
                                   Random& random) {
  const Scaling input_scaling(inputs, 0.01F);
  const Scaling target_scaling(targets, options.least_target_spread);
  const MatrixXf scaled_inputs = input_scaling.apply(inputs);
  const MatrixXf scaled_targets = target_scaling.apply(targets);
  RegressionNetwork network = random_network(inputs.rows(), options.hidden_units, targets.rows(), random);
  std::vector<Eigen::ArrayXXf> means;
  for (const MatrixXf& layer : network.layers) {
    means.emplace_back(Eigen::ArrayXXf::Zero(layer.rows(), layer.cols()));
  }
  std::vector<Eigen::ArrayXXf> squares = means;

  Progress progress("training", options.steps);
  std::vector<Index> batch(options.batch);
  for (int step = 0; step < options.steps; ++step) {
    std::ranges::generate(batch, [&] { return random.index(inputs.cols()); });
    const auto gradients = network.gradient(scaled_inputs(Eigen::all, batch), scaled_targets(Eigen::all, batch), 0.05F);
    // The warm-up also stands in for Adam's correction of its first means.
    const double schedule = std::min(step / 500.0, 0.5 + 0.5 * std::cos(std::numbers::pi * step / options.steps));
    const auto rate = static_cast<float>(options.learning_rate * schedule);
    for (std::size_t i = 0; i < gradients.size(); ++i) {
      means[i] += 0.1F * (gradients[i].array() - means[i]);
      squares[i] += 0.01F * (gradients[i].array().square() + 1e-20F - squares[i]);
      network.layers[i].array() -=
          rate * (means[i] / squares[i].sqrt() + options.weight_decay * network.layers[i].array());
    }
    progress.advance();
  }

  MatrixXf& first = network.layers.front();
  first.leftCols(inputs.rows()).array().rowwise() /= input_scaling.spread.transpose().array();
  first.col(inputs.rows()) -= first.leftCols(inputs.rows()) * input_scaling.mean;
  MatrixXf& last = network.layers.back();
  last.array().colwise() *= target_scaling.spread.array();
  last.col(last.cols() - 1) += target_scaling.mean;
  return network;
}

}  // namespace sheetlab::learn
